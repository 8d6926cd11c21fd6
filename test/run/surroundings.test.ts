import { rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { under } from "../class/support.ts";
import { assay, grade, gradePath, messagesOf, setUp, stepsOf } from "../support/command.ts";
import { attempt, specOf } from "../support/specs.ts";
import { BANNER, EVERYTHING, LATE_BANNER, PACKAGES } from "../support/surroundings.ts";
import { root, writeFiles } from "../support/workspace.ts";
import { outcomes, templateOf } from "../template/course.ts";

const failureOf = async (exercise: Record<string, string>) => {
  const paths = setUp(exercise, { "a.js": "" });
  const { code, stderr } = await assay(["grade", paths.exercise, paths.submission]);
  return `${code} ${stderr}`;
};

describe("all keys together", () => {
  const course = { ...EVERYTHING, ...under("..", PACKAGES) };

  test("work under Node's permissions alone", async () => {
    const statuses = async (code: string) =>
      (await grade(course, { "a.ts": code }, ["--isolation", "node"])).groups[0].groups.map(({ accepted }) => accepted);
    expect(await statuses(BANNER)).toEqual([true, true, true]);
    expect((await statuses(LATE_BANNER))[0]).toBe(false);
  });

  test("work in the starter repository, without the course's packages", async () => {
    const { folder, out, files } = await templateOf(course);
    rmSync(join(folder, "course"), { recursive: true });
    expect(files["exercises/sum/submission.ts"]).toMatch(/^import \{ Note \} from "\.\/lib\.ts";/);
    expect(files["exercises/sum/lib.ts"]).toBe(EVERYTHING["lib.ts"]);
    expect([
      JSON.parse(files["package.json"]).devDependencies.shout,
      JSON.parse(files["tsconfig.json"]).compilerOptions.lib,
    ]).toEqual(["1.2.3", ["esnext", "dom"]]);
    expect(Object.values(await outcomes(out))[0]).toContain("not implemented");
    writeFiles(out, { "exercises/sum/submission.ts": BANNER, "exercises/sum/lib.ts": "broken (" });
    expect(new Set(Object.values(await outcomes(out)))).toEqual(new Set(["passed"]));
  });
});

describe("a provided module", () => {
  const exercise = {
    "spec.yaml": specOf({ t: ["> twice(new Box(2))\nnew Box(4)"] }, { provided: ["lib.ts"], types: "error" }),
    "lib.ts": "export class Box { constructor(public n: number) {} }",
    "solution.ts": 'import { Box } from "./lib.ts"; export const twice = (box: Box) => new Box(2 * box.n);',
  };
  const own = "export class Box { n = 0; }";

  test.each<Record<string, string>>([
    { "a.ts": exercise["solution.ts"] },
    { "a.js": 'const { Box } = require("./lib"); const twice = (box) => new Box(box.n + box.n);' },
    { "src/a.ts": exercise["solution.ts"], "src/lib.ts": own },
    { "src/a.ts": exercise["solution.ts"].replace("./", "../"), "lib.ts": "broken (" },
    { "a.js": 'import { Box } from "./lib.js"; export const twice = (box) => new Box(2 * box.n);', "lib.js": own },
  ])("takes the place of a copy in %j", async (files) => expect((await grade(exercise, files)).status).toBe("correct"));

  test("has its types, and is read again when it changes", async () => {
    const paths = setUp(exercise, { "a.ts": exercise["solution.ts"].replace("box.n", "box.m") });
    expect((await gradePath(paths.exercise, paths.submission)).annotations[0].text).toContain(
      "'m' does not exist on type 'Box'",
    );
    writeFiles(paths.exercise, { "lib.ts": "export class Box { m = 2; constructor(public n: number) {} }" });
    expect((await gradePath(paths.exercise, paths.submission)).status).toBe("correct");
  });

  test("can be in files/, by that path", async () => {
    const code = 'import { two } from "./files/lib.ts"; export const f = () => two;';
    const report = await grade(
      { "spec.yaml": specOf({ t: ["> f()\n?"] }), "files/lib.ts": "export const two = 2;", "solution.ts": code },
      { "a.ts": code },
    );
    expect(report.status).toBe("correct");
  });

  test.each([
    [{ provided: ["lob.ts"] }, {}, /^2 .*spec\.yaml:3:3: this exercise has no file lob\.ts/],
    [{ provided: ["solution.ts"] }, {}, /^2 .*solution\.ts cannot be given to students/],
    [
      { setup: "lib.ts" },
      { "lib.ts": 'export * from "./solution.ts";' },
      /^2 .*imports solution\.ts, which students may not get/,
    ],
    [{ provided: ["lib.ts"] }, { "lib.ts": "export const (" }, /^2 .*lib\.ts:1:/],
    [{ html: "<p>" }, {}, /^2 .*"html" needs a document/],
  ])("a mistake in %j is a fault of the exercise", async (keys, files, message) => {
    expect(await failureOf({ ...exercise, "spec.yaml": specOf({ t: ["> twice()\n1"] }, keys), ...files })).toMatch(
      message,
    );
  });
});

test("a setup module starts anew for each case, and answers for no name of the submission", async () => {
  const exercise = {
    "spec.yaml": specOf({ t: ["> count()\n1", "> f(count())\ncount() - 1", "> secret()\n1"] }, { setup: "setup.js" }),
    "setup.js": "let n = 0; const secret = () => 1; export const count = () => ++n;",
    "solution.js": "export const f = (n) => n; export const secret = () => 1;",
  };
  const report = await grade(exercise, { "setup.js": "export const f = (n) => n;" });
  expect(stepsOf(report).map(({ accepted }) => accepted)).toEqual([true, true, false]);
});

describe("a package", () => {
  const exerciseOf = (packages: string[], files: object = PACKAGES) => ({
    "spec.yaml": specOf({ t: ['> f("a")\n"A!"'] }, { packages }),
    ...files,
  });

  test.each([
    ["a.js", 'import shout from "shout"; export const f = shout;'],
    ["a.js", 'const { default: shout } = require("shout"); const f = shout;'],
    [
      "a.ts",
      'import * as all from "shout"; import { soft } from "shout/soft"; export const f = (text: string) => soft(text).toUpperCase() + all.mark;',
    ],
    ["a.ts", 'import upper from "upper"; export const f = (text: string) => upper(text) + "!";'],
  ])("is imported by %s: %s", async (name, code) => {
    expect((await grade(exerciseOf(["shout", "upper"]), { [name]: code })).status).toBe("correct");
  });

  test("has its types", async () => {
    const { annotations } = await grade(exerciseOf(["shout"]), {
      "a.ts": 'import shout from "shout"; export const f = () => shout(1);',
    });
    expect(annotations.map(({ text }) => text)).toContainEqual(expect.stringContaining("'number' is not assignable"));
  });

  test.each(['import upper from "upper"; const f = upper;', 'const f = () => require("upper");'])(
    "that is not listed names those that are: %s",
    async (code) => {
      expect(messagesOf(await grade(exerciseOf(["shout"]), { "a.js": code }))).toContain(
        "this exercise allows `shout`",
      );
    },
  );

  test("from the registry works", async () => {
    const paths = setUp(
      { "spec.yaml": specOf({ t: ['> f("a: [1]")\n{ a: [1] }'] }, { packages: ["yaml"], types: "error" }) },
      { "a.ts": 'import { parse } from "yaml"; export const f = (text: string): unknown => parse(text);' },
    );
    symlinkSync(join(root, "node_modules"), join(paths.folder, "node_modules"), "junction");
    expect((await gradePath(paths.exercise, paths.submission)).status).toBe("correct");
  });

  test.each([
    [["nowhere"], PACKAGES, /^2 .*spec\.yaml:3:3: the package nowhere is not installed[^]*npm install nowhere/],
    [
      ["shout"],
      { ...PACKAGES, "node_modules/upper/build/fast.node": "" },
      /^2 .*needs a native addon: upper\/build\/fast\.node/,
    ],
    [["shout"], { ...PACKAGES, "node_modules/upper/index.js": 'require("gone")' }, /^2 .*Could not resolve "gone"/],
  ])("%j that cannot be used is a fault of the exercise (%#)", async (names, files, message) => {
    expect(await failureOf(exerciseOf(names, files))).toMatch(message);
  });
});

test("under a fake clock, time only moves by a tick, and promises settle between timers", async () => {
  const code = `const { setTimeout: sleep } = require("node:timers/promises");
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    async function steps(log) { for (const ms of [10, 10, 0]) { await wait(ms); log.push(Date.now() % 1000); } }
    const fails = () => setTimeout(() => { throw new RangeError("late"); }, 5);
    const slept = (log) => void sleep(5).then(() => log.push(1));`;
  const { statuses } = await attempt(
    [
      "> const log = []; void steps(log)\n> log\n[]\n> clock.tick(19)\n> log\n[10]\n> clock.tick(1); log\n[10, 20, 20]",
      '> new Date().toISOString()\n"2030-01-01T00:00:00.000Z"',
      "> void fails()\n> clock.tick(5)\nUncaught RangeError: late",
      "> let n = 0; setInterval(() => n++, 10); clock.tick(10_000); n\n1000",
      "> const log = []; slept(log); clock.tick(5); log\n[1]",
      { transcript: "> await wait(1); new Date().getFullYear() === 2030\nfalse", clock: "real" },
    ],
    code,
    { clock: "fake" },
  );
  expect(new Set(statuses)).toEqual(new Set(["correct"]));
});

describe("a document", () => {
  const dom = { environment: "dom", html: '<input type="checkbox"><ul class="b a"></ul>' };

  test("is fresh for each case, and an element is compared as its markup", async () => {
    const code = `const list = document.querySelector("ul");
      function add(html) { list.insertAdjacentHTML("beforeend", html); localStorage.n = Number(localStorage.n ?? 0) + 1; return list; }`;
    const { statuses, steps } = await attempt(
      [
        '> add("\\n <li id=x title=t>a  b</li> <!-- c -->")\n<ul class="a b">\n  <li title="t" id="x">a b</li>\n</ul>',
        '> add("<li>a</li>").children.length + localStorage.n\n"11"',
        '> const box = document.querySelector("input"); box.click(); [box.checked, box instanceof HTMLInputElement, list.classList]\n[true, true, ["a", "b"]]',
        { transcript: "> document.body\n<body><ul></ul></body>", html: "<ul></ul>" },
        '> add("<li>a</li>")\n<ul class="a b"><li>b</li></ul>',
        '> add("").outerHTML\n<ul class="a b"></ul>',
      ],
      code,
      dom,
    );
    expect(statuses).toEqual(["correct", "correct", "correct", "correct", "wrong", "wrong"]);
    expect(steps[4].tests[0].generated).toBe('<ul class="a b"><li>a</li></ul>');
  });

  test("follows the standard where happy-dom does not", async () => {
    const within = (html: string, code: string, expected: string) => ({
      html,
      transcript: `> const $ = (query) => document.querySelector(query), it = document.body.firstChild\n> ${code}\n${expected}`,
    });
    const choice = "<select><option>1</option><option>2</option><option selected>3</option></select>";
    const cases = [
      within("<p>1</p>", "it.textContent--; it.textContent", '"0"'),
      within("<p></p>", "it.innerText = 5; it", "<p>5</p>"),
      within('<p style="display: none"></p>', "it.style.display = null; it", "<p></p>"),
      within("<p></p>", 'it.style.margin = "0"; it', '<p style="margin: 0"></p>'),
      within('<input disabled="disabled">', "it", "<input disabled>"),
      within("<p></p>", "it.onclick = function () { this.id = event.type }; it.click(); it.id", '"click"'),
      within('<input type="checkbox">', "it.onclick = () => false; it.click(); it.checked", "false"),
      within(
        "<p></p>",
        'let n = 0; it.addEventListener("click", () => n++, { once: true }); it.click(); it.click(); n',
        "1",
      ),
      within(
        "<form><button></button></form>",
        'let same; it.addEventListener("submit", function (e) { e.preventDefault(); same = this === it }); $("button").click(); same',
        "true",
      ),
      within(
        '<input type="radio" name="r" value="a"><input type="radio" name="r" value="b">',
        '[it, it.nextSibling].map((each) => (each.click(), $(":checked").value))',
        '["a", "b"]',
      ),
      within(
        "<ul><li>c</li></ul>",
        'it.insertAdjacentHTML("afterbegin", "<li>a</li><li>b</li>"); it.textContent',
        '"abc"',
      ),
      within(
        "<table><tbody></tbody></table>",
        '$("tbody").insertAdjacentHTML("beforeend", "<tr><td>1</td></tr>"); $("tbody").rows[0]',
        "<tr><td>1</td></tr>",
      ),
      within(
        choice,
        '[it.value, $("option:checked").value, (it.value = 2, $("option:checked").value)]',
        '["3", "3", "2"]',
      ),
      within(choice, 'it.options.length = 0; it.add(new Option("A", "a")); [it.length, it.value]', '[1, "a"]'),
      within(
        '<x-a n="4"></x-a>',
        'customElements.define("x-a", class extends HTMLElement { static observedAttributes = ["n"]; attributeChangedCallback(_, __, n) { this.textContent = n } }); $("x-a").textContent',
        '"4"',
      ),
    ];
    const { statuses } = await attempt(cases, "", { environment: "dom" });
    expect(statuses).toEqual(cases.flatMap(() => ["correct", "correct"]));
  });

  test("lets an error in a listener fail the step, at its line", async () => {
    const { steps } = await attempt(
      ['> document.querySelector("input").click()'],
      'document.querySelector("input").onclick = () => {\n  null.x;\n};',
      dom,
    );
    expect([steps[0].status, messagesOf(steps[0])]).toEqual(["runtime error", expect.stringContaining("code.js:2")]);
  });

  test("loads nothing, where the sandbox would allow it", async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(String(++requests))).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await new Promise((resolve) => server.once("listening", resolve));
    const url = `http://127.0.0.1:${server.address().port}/`;
    const html = `<link rel="stylesheet" href="${url}"><script src="${url}"></script><img src="${url}"><iframe src="${url}"></iframe><a href="${url}">a</a><form action="${url}"><button>b</button></form>`;
    const cases = [
      '> document.querySelector("a").click(); document.querySelector("button").click()',
      `> window.fetch("${url}")\nUncaught TypeError`,
      "> await new Promise((resolve) => setTimeout(resolve, 100))",
    ];
    const { status } = await attempt(cases, "", { environment: "dom", html }, ["--isolation", "node"]);
    expect([status, requests]).toEqual(["correct", 0]);
  });
});

test("the stub of a reference in several files loads", async () => {
  const { out, stderr } = await templateOf({
    "spec.yaml": specOf({ t: ["> new Square(2).area()\n4"] }),
    "solution.ts": 'export * from "./square.ts";\nexport * from "./base.ts";\nexport * from "./rectangle.ts";',
    "square.ts":
      'import { Rectangle } from "./rectangle.ts";\nexport class Square extends Rectangle { constructor(side: number) { super(side, side); } }',
    "base.ts": "export abstract class Shape { abstract area(): number; }",
    "rectangle.ts":
      'import { Shape } from "./base.ts";\nexport class Rectangle extends Shape { constructor(private w: number, private h: number) { super(); } area() { return this.w * this.h; } }',
  });
  expect([stderr, Object.values(await outcomes(out))[0]]).toEqual([
    expect.not.stringContaining("warning"),
    expect.stringContaining("not implemented"),
  ]);
});
