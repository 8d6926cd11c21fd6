export const template = {
  onlyExamples: "These tests are examples. The full judge may try more inputs.",
  hiddenTabs: "It also runs hidden tests.",
  fullJudgeOnly: "Only the full judge can check this",
  wholeReport: (name: string) => `One failure follows. For the whole report: npm run grade -- ${name}`,
  writeTests: "Write your tests here",
  writeProgram: "Write your program here.",
  readme: (example: string) => ({
    start: `# Exercises

You need Node.js 20.19, 22.12 or a later version.

\`\`\`sh
npm install
# Run every test, and see the failure to look at next. They fail until you write the code.
npm test
# Get the report of one exercise.
npm run grade -- ${example}
# Run its tests again on every save.
npm run watch -- ${example}
\`\`\`

With the Vitest extension, your editor's test panel shows the same tests.

| Exercise | Write your code in |`,
    end: `For plain JavaScript, write \`submission.js\` beside \`submission.ts\`. Your file may import others from its own folder.
The folder \`files/\` shows what the tests put in the working directory.

The tests in \`tests/\` are generated, and they are examples: the full judge may try more inputs. A test that is skipped
here can only be checked by the full judge. GitHub Actions and GitLab run the tests on every push.`,
    path: `\`package.json\` finds the judge by a path. If you move this folder, make a packed file with \`npm pack\` in the judge's
folder, and install it here with \`npm install --save-dev <the packed file>\`.`,
  }),
};
