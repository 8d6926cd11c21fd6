import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { assay, bin, start, until } from "../support/command.ts";
import { root, workspace, writeFiles } from "../support/workspace.ts";
import { COIN, DOUBLE, finishedResults, HALF, readGrades, RIGHT, under, WRONG, zipOf } from "./support.ts";

function setUp(students: Record<string, string>, out = "out") {
  const cwd = workspace({ ...under("course/double", DOUBLE), ...under("in", students) });
  const args = ["batch", "course/double", "in", "--out", out];
  return {
    cwd,
    args,
    out: join(cwd, out),
    run: (...flags: string[]) => assay([...args, ...flags], { cwd }),
    text: (file: string) => readFileSync(join(cwd, out, file), "utf8"),
  };
}

it("writes a row for everybody, and reports that are fit to hand back", async () => {
  const { cwd, run, text } = setUp({ "a.js": RIGHT, "b.js": WRONG, "c.js": "", "d/1a.js": RIGHT, "d/2a.js": RIGHT });
  const { code, stdout } = await run();
  expect(code).toBe(0);
  expect(stdout).toContain("d: ambiguous");
  expect(text("grades.csv").split("\r\n")).toEqual([
    "\uFEFFstudent,id,status,score,possible,double,exam,note,submission,report,raw score,days late,comment",
    "a,a,correct,3,3,1,2,,a.js,reports/a.html,3,,",
    "b,b,wrong,1,3,1,0,,b.js,reports/b.html,1,,",
    "c,c,empty,0,3,0,0,,c.js,,0,,",
    'd,d,ambiguous,,3,,,"the submission could start from any of 1a.js, 2a.js",d,,,,',
    "",
  ]);
  for (const format of ["json", "html"]) {
    const alone = await assay(["grade", "course/double", "in/b.js", "--format", format], { cwd });
    expect(text(`reports/b.${format}`)).toBe(alone.stdout);
    expect(alone.stdout).not.toContain("731");
  }
  expect(text("index.html")).toContain("double(-731)");
});

it("gives a course one row for each student", async () => {
  const { cwd, out } = setUp({
    "a/double/x.js": RIGHT,
    "a/half/x.js": "const half = (n) => n / 2;",
    "b/double.js": WRONG,
  });
  writeFiles(cwd, under("course/week 2/half", HALF));
  expect((await assay(["batch", "course", "in", "--out", "out"], { cwd })).code).toBe(0);
  expect(readGrades(out)).toMatchObject([
    { status: "correct", score: "4", "double: exam": "2", "week 2/half: report": "reports/a/week-2-half.html" },
    { status: "wrong", score: "1", possible: "4", "double: score": "1", "week 2/half: status": "missing" },
  ]);
});

it("grades a TESTed suite in the language of each submission", async () => {
  const { cwd, out, text } = setUp({ "a.js": RIGHT, "b.ts": "function double(n: number) { return n; }" });
  const testcase = "{ expression: { javascript: submission.double(2), typescript: submission.double(4) }, return: 4 }";
  writeFiles(cwd, { "suite.yaml": `- tab: double\n  testcases: [${testcase}]` });
  expect((await assay(["batch", "suite.yaml", "in", "--out", "out"], { cwd })).code).toBe(0);
  expect(readGrades(out).map(({ status }) => status)).toEqual(["correct", "correct"]);
  expect(text("reports/b.json")).toBe(
    (await assay(["grade", "suite.yaml", "in/b.ts", "--format", "json"], { cwd })).stdout,
  );
});

it("grades repositories that were made from the student template", async () => {
  const { cwd, out } = setUp({});
  for (const student of ["a", "b"])
    cpSync(join(root, "student-template"), join(cwd, "in", student), { recursive: true });
  cpSync(join(COIN, "solution.ts"), join(cwd, "in/a/exercises/counterfeit-coin/submission.ts"));
  rmSync(join(cwd, "in/b/exercises/counterfeit-coin/submission.ts"));
  await assay(["batch", COIN, "in", "--out", "out"], { cwd });
  expect(readGrades(out)).toMatchObject([
    { status: "correct", submission: "a/exercises/counterfeit-coin/submission.ts" },
    { status: "missing" },
  ]);
});

it("keeps a row and a report for every odd name, and no cell is a formula", async () => {
  const names = [
    "=cmd|' calc'!A0",
    "+1",
    "@x",
    "a;=1",
    "<script>",
    "..",
    "CON",
    "Ab",
    "ab",
    "ab",
    "学生",
    "é",
    "e\u0301",
  ];
  const files = names.map((name, index) => [
    `${name}_${index}_assignsubmission_file/x.js`,
    `${RIGHT} // mark ${index}.`,
  ]);
  const { cwd, out, text } = setUp({});
  writeFileSync(join(cwd, "in"), await zipOf(Object.fromEntries(files)));
  expect((await assay(["batch", "course/double", "in", "--out", "out"], { cwd })).code).toBe(0);
  const rows = readGrades(out);
  expect(new Set(rows.map(({ report }) => report.toLowerCase())).size).toBe(names.length);
  for (const { id, report } of rows) {
    expect(report).toMatch(/^reports\/(?!con\.)[\p{L}\d_-]+\.html$/u);
    expect(text(report)).toContain(`mark ${id}.`);
  }
  expect(
    rows
      .flatMap(Object.values)
      .flatMap((cell) => cell.split(";"))
      .join("\n"),
  ).not.toMatch(/^[=+@-]/m);
});

it.each(["SIGKILL", "SIGINT"] as const)("goes on after %s without repeating finished work", async (signal) => {
  const sources = Array.from({ length: 14 }, (_, index) => [`s${index}.js`, index % 3 ? RIGHT : WRONG]);
  const { cwd, args, out, run, text } = setUp(Object.fromEntries(sources));
  const first = start(process.execPath, [bin, ...args, "--jobs", "1"], { cwd });
  await until(() => finishedResults(out).length >= 5, "some results");
  first.child.kill(signal);
  expect((await first.done).code).toBe(signal === "SIGINT" ? 130 : null);
  const finished = finishedResults(out);
  const stamps = () => finished.map((name) => statSync(join(out, ".assay/results", name)).mtimeMs);
  const before = stamps();
  expect(existsSync(join(out, "grades.csv"))).toBe(false);
  expect((await run()).stdout).toContain(`graded, ${finished.length} kept from an earlier run`);
  expect(stamps()).toEqual(before);
  await run("--out", "whole");
  expect(text("grades.csv")).toBe(text("../whole/grades.csv"));
});

it("regrades what changed, lists whose score did, and repairs what is damaged", async () => {
  const { cwd, out, run, text } = setUp({ "a.js": RIGHT, "b.js": WRONG, "c.js": RIGHT });
  await run();
  writeFiles(cwd, {
    "course/double/spec.yaml": DOUBLE["spec.yaml"].replace("-731)\\n-1462", "0)\\n0"),
    "out/reports/mine.txt": "",
  });
  rmSync(join(cwd, "in/c.js"));
  expect((await run()).stdout).toContain(
    "2 submissions graded, 0 kept from an earlier run\n1 score changed:\n  b: 1 -> 3\n",
  );
  expect(readdirSync(join(out, "reports"))).toEqual(["a.html", "a.json", "b.html", "b.json", "mine.txt"]);
  const report = text("reports/a.json");
  writeFiles(out, {
    "reports/a.json": "",
    [`.assay/results/${finishedResults(out)[0]}`]: "{",
    ".assay/batch.json": "",
  });
  expect((await run()).stdout).toContain("1 submission graded, 1 kept");
  expect(text("reports/a.json")).toBe(report);
  expect((await run("--lang", "nl")).stdout).toContain("2 submissions graded, 0 kept");
});

it("opens a folder of the first format, and refuses one of a later format", async () => {
  const { out, run } = setUp({ "a.js": RIGHT });
  const state = '{"formatVersion":1,"reports":["reports/a"],"scores":[["name a","",2]]}';
  writeFiles(out, { ".assay/batch.json": state, "grades.csv": "", "reports/a.html": "" });
  expect((await run()).stdout).toContain("a: 2 -> 3");
  writeFiles(out, { ".assay/batch.json": '{"formatVersion":999}' });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("a newer release") });
});

it.each(["grades.csv", "reports/a.html"])("does not replace somebody else's %s", async (file) => {
  const { out, run, text } = setUp({ "a.js": RIGHT });
  writeFiles(out, { [file]: "mine" });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("no batch wrote it") });
  expect(text(file)).toBe("mine");
});

it.each(["in", "in/results/first"])("does not grade its own output in %s", async (folder) => {
  const { out, run } = setUp({ "a.js": RIGHT, "b.js": WRONG }, folder);
  await run();
  await run();
  expect(readGrades(out).map(({ student }) => student)).toEqual(["a", "b"]);
});

it("gives a fault of the exercise a row and an exit code, but no grade", async () => {
  const { cwd, out, run } = setUp({ "a.js": RIGHT, "b.js": "const double = () => 7;" });
  const spec = `tabs: [{ tab: t, check: "(n) => n === 7 ? 42 : true", cases: ["> double(2)\\n4"] }]`;
  writeFiles(cwd, { "course/double/spec.yaml": spec });
  expect((await run()).code).toBe(2);
  expect(readGrades(out)).toMatchObject([{ score: "1" }, { status: "exercise error", score: "", report: "" }]);
  expect(finishedResults(out)).toHaveLength(1);
});

it("grades nobody when the reference is broken", async () => {
  const { cwd, out, run } = setUp({ "a.js": RIGHT, "b.js": RIGHT, "c.js": RIGHT });
  writeFiles(
    cwd,
    under("course/double", {
      "spec.yaml": 'tabs: [{ tab: t, cases: ["> double(2)\\n?"] }]',
      "solution.js": "function double( {",
    }),
  );
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("solution.js") });
  expect(existsSync(join(out, "grades.csv"))).toBe(false);
});

it("compiles a project by its own tsconfig, as `grade` does", async () => {
  const code = `const twice = (_t, _k, d) => { d.value = (n) => 2 * n }
class Sums { @twice same(n) { return n } }
export const double = (n) => new Sums().same(n)`;
  const tsconfig = '{ "compilerOptions": { "experimentalDecorators": true } }';
  const { run, out } = setUp({ "a/src/main.ts": code, "a/tsconfig.json": tsconfig, "b/src/main.ts": code });
  await run();
  expect(readGrades(out).map(({ status }) => status)).toEqual(["correct", "runtime error"]);
});
