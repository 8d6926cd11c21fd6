import { specOf } from "./specs.ts";

const manifest = (name: string, more: object) => JSON.stringify({ name, version: "1.2.3", ...more });

/** A course's packages: an ES module with types and a subpath, on top of CommonJS without any. */
export const PACKAGES = {
  "node_modules/shout/package.json": manifest("shout", {
    type: "module",
    dependencies: { upper: "*" },
    exports: { ".": { types: "./index.d.ts", import: "./index.js" }, "./soft": "./soft.js" },
  }),
  "node_modules/shout/index.js":
    'import upper from "upper"; import marks from "./marks.json"; export default (text) => upper(text) + marks.end; export const mark = marks.end;',
  "node_modules/shout/index.d.ts": "export default function shout(text: string): string; export const mark: string;",
  "node_modules/shout/marks.json": '{ "end": "!" }',
  "node_modules/shout/soft.js": "export const soft = (text) => text.toLowerCase();",
  "node_modules/upper/package.json": manifest("upper", {}),
  "node_modules/upper/index.js": "module.exports = (text) => text.toUpperCase();",
};

export const BANNER = `import shout from "shout";
import { Note } from "./lib.ts";
export class Banner {
  show(note: Note, ms: number): Note {
    setTimeout(() => (document.querySelector("p")!.textContent = shout(note.text)), ms);
    return new Note(note.text);
  }
}
`;

/** An exercise that uses every key at once, in each kind of item that runs code. */
export const EVERYTHING = {
  "spec.yaml": specOf(
    {
      banner: {
        cases: ['> new Banner().show(note("a"), 10) instanceof Note\ntrue\n> clock.tick(10)\n> shown()\n<p>A!</p>'],
        properties: [
          { given: { ms: "int(1, 20)" }, call: 'new Banner().show(note("b"), ms); clock.tick(10); shown()', runs: 5 },
        ],
        sequences: [
          {
            given: { ms: "int(1, 20)", text: 'fc.constantFrom("c", "d")' },
            start: "const banner = new Banner()",
            steps: ["banner.show(note(text), ms)", "clock.tick(ms)", "shown()"],
            runs: 5,
          },
        ],
      },
    },
    {
      provided: ["lib.ts"],
      setup: "setup.ts",
      packages: ["shout"],
      environment: "dom",
      html: "<p></p>",
      clock: "fake",
      types: "error",
    },
  ),
  "lib.ts": "export class Note { constructor(public text: string) {} }\n",
  "setup.ts":
    'import { Note } from "./lib.ts";\nexport const note = (text: string) => new Note(text);\nexport const shown = () => document.querySelector("p");\n',
  "solution.ts": BANNER,
};

export const LATE_BANNER = BANNER.replace("), ms)", "), ms + 1)");
