/** An exercise with a `?`, a property, a data file, support code that prints, and a hidden tab. */
export const EXERCISE = {
  "sum/description.en.md": "# Sum\n",
  "sum/files/numbers.txt": "1\n2\n",
  "sum/solution.ts": "// SECRET\nexport const sum = (a: number, b: number): number => a + b;\n",
  "sum/support.ts": 'console.log("SECRET noise");\nexport const SECRET_LIMIT = 99;\n',
  "sum/spec.yaml": `title: { en: Sum, nl: Som }
limits: { time: 300ms }
tabs:
  - tab: open
    points: 2
    cases:
      - "> sum(1, 2)\\n?"
      - "> sum(require('fs').readFileSync('numbers.txt').length, 1)\\n5"
    properties:
      - { given: { a: "int(1, SECRET_LIMIT)" }, call: "sum(a, 7)", runs: 10 }
  - tab: exam
    hidden: true
    cases: ["> sum(31337, 1)\\n31338"]
`,
};

export const SUBMISSIONS = {
  correct: 'import { EOL } from "node:os";\nexport function sum(a: number, b: number): number { return b + a; }\n',
  wrong: 'function sum(a: number, b: number) {\n  console.log("::error::injected ##[x] } {");\n  return a - b;\n}\n',
  endless: "function sum(a: number, b: number) { for (;;); }\n",
};

/** Checks the nesting of Dodona's partial format, and gives the commands. */
export function dodonaCommands(stream: string) {
  const commands = stream
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const levels = ["judgement", "tab", "context", "testcase", "test"];
  let depth = 0;
  for (const { command } of commands) {
    const [verb, level] = command.split("-");
    const expected = verb === "start" ? levels[depth++] : verb === "close" ? levels[--depth] : level;
    if (level !== expected) throw new Error(`${command} is wrongly nested`);
  }
  if (depth !== 0) throw new Error("the stream is not closed");
  return commands;
}
