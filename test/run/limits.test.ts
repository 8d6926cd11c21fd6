import { describe, expect, it } from "vitest";
import { assay, grade, messagesOf, setUp, stepsOf } from "../support/command.ts";
import { attempt, specOf, tabStatuses } from "../support/specs.ts";

const onLinux = process.platform === "linux";
const SPEC = specOf({ before: ["> ok([1])\n[1]"], bad: ["> bad()\n1"], after: ["> ok([1])\n[1]"] });
const OK = "const ok = (list) => { const copy = []; copy.push(...list); return copy }\n";

describe.each(["auto", "node"])("one function misbehaves, with isolation %s", (isolation) => {
  it.each([
    ["for (;;);", "time limit exceeded", /longer than the limit of 1 s/],
    ["return (async () => { for (;;) await 0 })()", "time limit exceeded", /longer than the limit/],
    ["return new Promise(() => {})", "time limit exceeded", /never settles/],
    [
      "return new Promise(() => setInterval(() => {}, 50))",
      "time limit exceeded",
      onLinux ? /still waiting after 3 s/ : /limit/,
    ],
    ["return { get a() { for (;;); } }", "time limit exceeded", /limit/],
    ["return bad() + 1", "runtime error", /recursion[^]*at bad \(code.js:2/],
    ["const all = []; for (;;) all.push({ n: all.length })", "memory limit exceeded", /256 MB/],
    ["const all = []; for (;;) all.push(new Array(1e5).fill(1.5))", "memory limit exceeded", /256 MB/],
    ["const all = []; for (;;) all.push(Buffer.alloc(1e7, 1))", "memory limit exceeded", /256 MB/],
    ["Buffer.alloc(4e8, 1); return 1", "memory limit exceeded", /256 MB/],
    ["for (;;) console.log('again')", "output limit exceeded", /64 KB[^]*again\nagain/],
    ["for (;;) try { require('fs').writeSync(2, 'again') } catch {}", "output limit exceeded", /64 KB/],
    ["require('fs').writeFileSync('big', Buffer.alloc(2e7)); return 1", "output limit exceeded", /16 MB/],
    ["for (;;) require('fs').appendFileSync('big', Buffer.alloc(1e6))", "output limit exceeded", /16 MB/],
    ["process.exit(0)", "runtime error", /process.exit\(0\)/],
    ["process.reallyExit(0)", "runtime error", /crash/],
    ["require('fs').closeSync(3); return 1", "runtime error", /crash/],
    [
      "Array.prototype.push = () => 0; JSON.stringify = () => '1'; Map.prototype.get = Array.prototype[Symbol.iterator] = null; return [7]",
      "wrong",
      /an array/,
    ],
  ])("%s", async (body, status, cause) => {
    const report = await grade({ "spec.yaml": SPEC }, { "code.js": `${OK}function bad() { ${body} }` }, [
      "--isolation",
      isolation,
    ]);
    expect(tabStatuses(report)).toEqual(["correct", status, "correct"]);
    expect(report).toMatchObject({ status, score: { earned: 2, possible: 3 } });
    expect(messagesOf(report)).toMatch(cause);
  });
});

it("reports true values when built-ins are replaced at the top level", async () => {
  const code =
    "Array.prototype.push = Array.prototype.map = Object.keys = Promise.prototype.then = () => []; const f = () => (console.log('hi'), { a: [1, 2] })";
  expect((await attempt(["> f()\n| hi\n({ a: [1, 2] })", "> f()\n({ a: [1, 2] })"], code)).status).toBe("correct");
});

it("does not count sleeping, or garbage, against a correct solution", async () => {
  const code =
    "async function f() { for (let i = 0; i < 50; i++) Buffer.alloc(1e7, 1); await new Promise((done) => setTimeout(done, 1300)); return 1 }";
  expect((await attempt(["> f()\n1"], code)).status).toBe("correct");
});

const QUICK = { limits: { time: "200ms" } };

it("skips the rest of a tab after two stops, and keeps what was printed", async () => {
  const report = await attempt(
    ["> f(0)\n1\n> f(1)\n1", "> f(1)\n1", "> f(0)\n1", "> f(1)\n1"],
    "function f(n) { console.log('started'); while (!n); return n }",
    QUICK,
  );
  expect(report.statuses).toEqual(["time limit exceeded", "skipped", "correct", "time limit exceeded", "skipped"]);
  expect(messagesOf(report.steps[0])).toContain("started");
  expect(messagesOf(report.groups[0].groups[3])).toMatch(/stopped twice/);
});

it("does not wait in every tab for a file that never loads", async () => {
  const report = await grade(
    { "spec.yaml": specOf({ a: ["> f()\n1"], b: ["> f()\n1"], c: ["> f()\n1"] }, QUICK) },
    { "code.js": "for (;;);" },
  );
  expect(tabStatuses(report)).toEqual(["time limit exceeded", "time limit exceeded", "skipped"]);
});

it("shrinks an input that hangs", async () => {
  const spec = specOf({ main: { properties: [{ given: { n: "int(0, 1000)" }, call: "f(n)", expect: "n" }] } }, QUICK);
  const [step] = stepsOf(
    await grade({ "spec.yaml": spec }, { "code.js": "function f(n) { while (n > 10); return n }" }),
  );
  expect(step.status).toBe("time limit exceeded");
  expect(Number(/\d+/.exec(step.description.description))).toSatisfy((n) => n > 10 && n < 30);
});

it("does not spend the total on a property that has failed already", async () => {
  const property = { given: { n: "int(0, 9)" }, call: "slow(n)", expect: "n", runs: 1000 };
  const spec = specOf({ first: { properties: [property] }, second: ["> quick()\n1"] }, { limits: { total: "5s" } });
  const code = "const quick = () => 1, slow = () => new Promise((done) => setTimeout(done, 50, -1))";
  expect(tabStatuses(await grade({ "spec.yaml": spec }, { "code.js": code }))).toEqual(["wrong", "correct"]);
});

it("ends in a complete report at the total limit, in which nothing unrun has passed", async () => {
  const property = { given: { n: "int(0, 9)" }, call: "slow(n)", expect: "n" };
  const spec = specOf(
    { first: ["> quick()\n1"], second: { properties: [property] }, third: ["> quick()\n1"] },
    { limits: { total: "1500ms" } },
  );
  const report = await grade(
    { "spec.yaml": spec },
    { "code.js": "const quick = () => 1, slow = (n) => new Promise((done) => setTimeout(done, 200, n))" },
  );
  expect(tabStatuses(report)).toEqual(["correct", "time limit exceeded", "skipped"]);
  expect(report).toMatchObject({ status: "time limit exceeded", score: { earned: 1 } });
  expect(messagesOf(report.groups[2])).toMatch(/total time of 1.5 s/);
});

it.each([
  ["code.js", `// ${"x".repeat(2 ** 20)}`, /too large/],
  ["code.js", `f = ${"(".repeat(200_000)}`, /Syntax error/],
  ["code.ts", `const f = ${"[".repeat(100_000)}${"]".repeat(100_000)}`, /Syntax error|too complex/],
  ["code.ts", `const f = ${"<T>(a = ".repeat(300)}`, /Syntax error|too complex/],
  ["source", Buffer.from(Array.from({ length: 5000 }, (_, n) => (n * 7919) % 256)), /Syntax error/],
])("refuses source that is too much for a compiler (%#)", async (name, code, cause) => {
  const report = await attempt(["> f()\n1"], { [name]: code });
  expect(report.status).toBe("compilation error");
  expect(report.said).toMatch(cause);
});

it.each(["text", "json", "html"])("keeps a %s report under 1 MB and free of control characters", async (format) => {
  const paths = setUp(
    { "spec.yaml": specOf({ main: Array.from({ length: 200 }, (_, n) => `> f(${n})\n| x\n'y'`) }) },
    {
      "code.js":
        "const noise = '<script>\\0\\x1b[2J\\u202e'.repeat(3000); function f(n) { console.log(n + noise); return n + noise }",
    },
  );
  const { code, stdout } = await assay(["grade", paths.exercise, paths.submission, "--format", format]);
  expect(code).toBe(1);
  expect(Buffer.byteLength(stdout)).toBeLessThan(1_000_000);
  const text =
    format === "json" ? messagesOf(JSON.parse(stdout)) + stepsOf(JSON.parse(stdout))[0].tests[0].generated : stdout;
  for (const character of ["\0", "\x1b", "\u202e", ...(format === "html" ? ["<script"] : [])])
    expect(text).not.toContain(character);
});
