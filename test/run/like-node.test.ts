import { join } from "node:path";
import { tokenizer } from "acorn";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { grade, start, stepsOf } from "../support/command.ts";
import { programs, type Program } from "../support/programs.ts";
import { attempt, specOf } from "../support/specs.ts";
import { workspace } from "../support/workspace.ts";

/** More of both: ASSAY_RUNS=500 ASSAY_SEED=2 npx vitest run like-node */
const numRuns = Number(process.env.ASSAY_RUNS ?? 30);
const seed = Number(process.env.ASSAY_SEED ?? 1);

async function underNode(program: Program) {
  const folder = workspace({ ...program, "package.json": "{}" });
  const { code, stdout } = await start(process.execPath, [join(folder, Object.keys(program)[0])]).done;
  return { stdout, exit: code };
}

describe("generated modules print what they print under Node, in every case", () => {
  it.each(fc.sample(programs, { seed, numRuns }).map((program, index) => [index, program] as const))(
    "program %i",
    async (_, program) => {
      const expected = await underNode(program);
      const { steps } = await attempt([expected, expected, expected], program);
      const shown = Object.entries(program).map(([name, text]) => `--- ${name}\n${text}`);
      expect(
        steps.filter((step) => !step.accepted),
        shown.join("\n"),
      ).toEqual([]);
    },
  );
});

/** Words that a judge which reads text might act on. */
const BAIT = [
  "question 2",
  '"use strict"',
  "'use strict';",
  'import { next } from "./solution"',
  'require("./helper.js")',
  "export default",
  "module.exports = { next }",
  "function next() {}",
  "const total = 1",
  "this.total",
  "await import(x)",
  "new Set<string>([])",
  "process setTimeout promises prototype eval(",
  "Date.now()",
  "new TypeError(",
  "$py $assay $watch",
  "//# sourceMappingURL=x",
];

const CALLS = ["> next()\n1\n> next()\n2", "> next.call({ step: 5 })\n1"];
const SUMS = [{ stdin: "3\n9\n", stdout: "12\n" }];
const SUBMISSIONS: [unknown[], Program][] = [
  [
    CALLS,
    { "code.ts": "let n = 0\nconst o: any = Object.freeze({})\nfunction next(): number { o.last = n; return ++n }" },
  ],
  [
    CALLS,
    { "code.ts": '"use strict"\nconst o: any = Object.freeze({})\nfunction next(): number { return (o.last = 1) }' },
  ],
  [CALLS, { source: "let n = 0\nfunction next() { for (i = 0; i < 1; i++) n++; return n }" }],
  [CALLS, { "code.js": "module.exports = { n: 0, next() { return ++this.n } }" }],
  [
    CALLS,
    { "solution.ts": "let n = 0\nexport function next() { return ++n }", "notes.ts": "export const scratch = 1" },
  ],
  [
    CALLS,
    {
      "main.js": "const helper = require('./helper.js')\nfunction next() { return helper.next() + 1 }",
      "helper.js": "let n = 0\nexports.next = () => ++n",
      "cli.js": "require('./main.js')\nprocess.exit(1)",
    },
  ],
  [CALLS, { "code.mjs": "let n = 0\nexport const next = () => (Promise.reject(new Error('lost')), ++n)" }],
  [
    SUMS,
    {
      "code.cjs":
        "require('readline')\nprocess.stdin.on('data', (d) => console.log(String(d).trim().split('\\n').reduce((a, b) => a + +b, 0)))",
    },
  ],
];

/** Comments between any two tokens, and strings that nothing uses at the end. */
function withNoise(text: string, noise: { at: number; bait: string; as: string }[]): string {
  const gaps = [...tokenizer(text, { ecmaVersion: "latest" })].map((token) => token.start);
  const comments = noise
    .filter(({ as }) => as === "block")
    .map(({ at, bait }) => ({ at: gaps[at % gaps.length], bait }));
  for (const { at, bait } of comments.sort((a, b) => b.at - a.at))
    text = `${text.slice(0, at)}/* ${bait} */${text.slice(at)}`;
  const lines = (kind: string, write: (bait: string) => string) =>
    noise.flatMap(({ as, bait }) => (as === kind ? [write(bait)] : []));
  return [
    ...lines("line", (bait) => `// ${bait}`),
    ...lines("paragraph", (bait) => `/*\n${bait}\n*/`),
    text,
    ...lines("string", (bait) => `;void ${JSON.stringify(bait)};`),
    ...lines("template", (bait) => `;void \`\n${bait}\n\`;`),
  ].join("\n");
}

describe("comments and unused strings change no verdict", () => {
  const noise = fc.array(
    fc.record({
      at: fc.nat(),
      bait: fc.constantFrom(...BAIT),
      as: fc.constantFrom("block", "line", "paragraph", "string", "template"),
    }),
    { minLength: 25, maxLength: 40 },
  );
  const verdicts = async (cases: unknown[], files: Program) => {
    const report = await grade({ "spec.yaml": specOf({ main: cases }) }, files);
    return [report.status, report.score, stepsOf(report).map(({ status }) => status)];
  };

  it.each(SUBMISSIONS)("submission %#", async (cases, files) => {
    const clean = await verdicts(cases, files);
    const property = fc.asyncProperty(fc.array(noise, { minLength: 3, maxLength: 3 }), async (noises) => {
      const noisy = Object.entries(files).map(([name, text], index) => [name, withNoise(text, noises[index])]);
      expect(await verdicts(cases, Object.fromEntries(noisy))).toEqual(clean);
    });
    await fc.assert(property, { seed, numRuns: Math.ceil(numRuns / 15), endOnFailure: true });
  });
});
