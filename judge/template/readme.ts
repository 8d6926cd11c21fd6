import type { Language } from "../base/language.ts";

export interface Listed {
  /** Its path under exercises/. */
  name: string;
  title: string;
  stub: string;
  /** The file name of its description. */
  page: string | undefined;
}

const PAGES: Record<Language, (example: string) => { start: string; end: string; path: string }> = {
  en: (example) => ({
    start: `# Exercises

You need Node.js 20.19 or later.

\`\`\`sh
npm install
# Run every test. They fail until you write the code.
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
  nl: (example) => ({
    start: `# Oefeningen

Je hebt Node.js 20.19 of later nodig.

\`\`\`sh
npm install
# Voer alle testen uit. Ze falen tot je de code schrijft.
npm test
# Bekijk het rapport van één oefening.
npm run grade -- ${example}
# Voer de testen ervan opnieuw uit telkens als je opslaat.
npm run watch -- ${example}
\`\`\`

Met de Vitest-extensie toont het testpaneel van je editor dezelfde testen.

| Oefening | Schrijf je code in |`,
    end: `Voor gewoon JavaScript schrijf je \`submission.js\` naast \`submission.ts\`. Je bestand mag andere uit dezelfde map importeren.
De map \`files/\` toont wat de testen in de werkmap zetten.

De testen in \`tests/\` zijn gegenereerd, en het zijn voorbeelden: de volledige judge kan meer invoer proberen. Een test die
hier wordt overgeslagen, kan alleen de volledige judge nakijken. GitHub Actions en GitLab testen bij elke push.`,
    path: `\`package.json\` vindt de judge via een pad. Als je deze map verplaatst, maak dan met \`npm pack\` een pakket in de map van de
judge, en installeer het hier met \`npm install --save-dev <het pakket>\`.`,
  }),
};

export function readme(exercises: Listed[], judgeIsPath: boolean, language: Language): string {
  const first = exercises[0]?.name ?? "";
  const { start, end, path } = PAGES[language](
    /^[\w./-]+$/.test(first) ? first : `'${first.replaceAll("'", "'\\''")}'`,
  );
  const rows = exercises.map(({ name, title, stub, page }) => {
    const file = `exercises/${name}/${stub}`;
    return `| ${page ? link(title, `exercises/${name}/${page}`) : escaped(title)} | ${link(file, file)} |`;
  });
  return `${[[start, "| --- | --- |", ...rows].join("\n"), end, ...(judgeIsPath ? [path] : [])].join("\n\n")}\n`;
}

function escaped(text: string): string {
  return text.replace(/[\\`*_[\]|<>&~]/g, "\\$&").replace(/\s+/g, " ");
}

function link(text: string, path: string): string {
  const target = path.split("/").map(encodeURIComponent).join("/");
  return `[${escaped(text)}](${target.replaceAll("(", "%28").replaceAll(")", "%29")})`;
}
