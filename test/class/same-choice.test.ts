import { expect, it } from "vitest";
import { assay } from "../support/command.ts";
import { RIGHT, under, WRONG } from "./support.ts";
import { term } from "./term-support.ts";

const TOTAL = {
  "spec.yaml": 'tabs: [{ tab: a, cases: [{ stdin: "1", stdout: "3" }] }]',
  "solution.js": "console.log(3);",
};
const PROGRAM = "console.log(3);";
const SHOW = "export const show = () => console.log(3);";
const showing = (path: string) => `import { show } from "./${path}"; show();`;

const LAYOUTS = {
  adds: { "total.js": PROGRAM, "main.js": 'import "./total.js"; console.log("done");' },
  folder: { "total/main.js": PROGRAM, "main.js": 'import "./total/main.js"; console.log("done");' },
  guarded: {
    "total.js": "exports.show = () => console.log(3); if (require.main === module) console.log('try');",
    "main.js": 'require("./total.js").show();',
  },
  launcher: {
    "total.js": PROGRAM,
    "other.js": "console.log(4);",
    "main.js": 'import "./total.js"; import "./other.js";',
  },
  prepared: {
    "total.js": "console.log(three);",
    "setup.js": "globalThis.three = 3;",
    "index.js": 'require("./setup.js"); require("./total.js");',
  },
  table: {
    "total.js": `const all = []; for (const n of [1]) all.push(n); ${SHOW}`,
    "solution.js": showing("total.js"),
  },
  through: { "total.js": SHOW, "lib.js": 'export { show } from "./total.js";', "main.js": showing("lib.js") },
};

it.each(["course/total", "course"])("starts a program in a batch of %s where assay grade does", async (graded) => {
  const work = Object.entries(LAYOUTS).map(([student, files]) => under(`in/${student}`, files));
  const { cwd, run, grades } = term(Object.assign({}, under("course/total", TOTAL), ...work), { graded });
  const { stdout } = await run();
  const alone: string[] = [];
  for (const student of Object.keys(LAYOUTS))
    alone.push(`${student}|${1 - Number((await assay(["grade", "course/total", `in/${student}`], { cwd })).code)}`);
  expect(grades("student", "score")).toEqual(alone);
  expect(alone.filter((row) => !row.endsWith("|1"))).toEqual(["adds|0", "folder|0"]);
  expect(stdout.match(/^ .*also has code.*/gm)).toEqual([
    expect.stringMatching(/adds.*: wrong: graded main.js; total.js also has code/),
    expect.stringMatching(/folder.*: wrong: graded main.js; total.main.js also has code/),
  ]);
});

it.each(["course/double", "course"])("says in a batch of %s that a second file has the function", async (graded) => {
  const files = {
    "again/double.js": WRONG,
    "again/double (1).js": RIGHT,
    "marked/double.js": WRONG,
    "marked/solution.js": RIGHT,
    "old/double/first-try.js": WRONG,
    "old/double.js": RIGHT,
  };
  const { run, grades } = term(under("in", files), { graded });
  expect((await run()).stdout).toMatch(/again.*: wrong: graded double.js; double \(1\).js also has code/);
  expect(grades("student", "score")).toEqual(["again|1", "marked|3", "old|3"]);
});
