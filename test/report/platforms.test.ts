import { describe, expect, test } from "vitest";
import { dodonaFault } from "../../judge/report/platforms/dodona.ts";
import { failing, filledWith, item, mixed, passing, rendered, result, skipped, step, tab } from "../support/results.ts";

const stopped = item([step("f(SECRET)", [], { status: "time limit exceeded" })]);
const withExam = result([tab("open", [passing()]), tab("exam", [passing(), stopped], { hidden: true })]);
const uncompiled = result([tab("a", [skipped("It does not compile.")])], {
  status: "compilation error",
  messages: [{ text: "Unexpected token" }],
});

describe("junit", () => {
  test("names stay apart when punctuation is dropped", async () => {
    const tabs = ["a+b", "a-b"].map((name) => tab(name, [passing("f(1+2)"), passing("f(1-2)"), passing("f(1-2)")]));
    const names = (await rendered(result(tabs), "junit")).match(/<testcase [^>]*/g);
    expect(new Set(names.map((name) => name.replace(/[^a-z0-9]/gi, "-"))).size).toBe(6);
  });

  test("the feedback is the element's text, and names no attachment", async () => {
    const xml = await rendered(filledWith("[[[ATTACHMENT|secret.png]]"), "junit");
    expect(xml).toMatch(/<failure [^>]*>[^<]*Expected:[^<]*secret\.png/);
    expect(xml).not.toContain("[[ATTACHMENT|");
  });

  test("something fails when nothing ran, or when only a hidden tab fails", async () => {
    expect(await rendered(uncompiled, "junit")).toMatch(/<error [^>]*>[^<]*Unexpected token/);
    expect(await rendered(withExam, "junit")).toMatch(/<failure [^>]*>1 of 2 passed/);
  });
});

describe("github", () => {
  const commands = async (given, options) => (await rendered(given, "github", options)).match(/^::.*/gm);

  test.each([
    ["./src/solution.ts", {}, "src/solution.ts"],
    ["src/", {}, "src/solution.ts"],
    [".", {}, "solution.ts"],
    ["src\\solution.ts", {}, "src/solution.ts"],
    ["/repo/src", { GITHUB_WORKSPACE: "/repo" }, "src/solution.ts"],
    ["solution.ts", { GITHUB_WORKSPACE: "/repo", PWD: "/repo/src" }, "src/solution.ts"],
    ["50%,a:b", {}, "50%25%2Ca%3Ab/solution.ts"],
  ])("finds the file for the submission %s", async (submissionPath, env, file) => {
    expect(await commands(mixed(), { submissionPath, env })).toContainEqual(
      expect.stringContaining(`::warning file=${file},line=3,col=7::Type 'string'`),
    );
  });

  test("puts a failure on the top of its stack, or on the function that it calls", async () => {
    const all = (await commands(mixed(), { submissionPath: "solution.ts" })).join("\n");
    expect(all).toContain(
      "::error file=solution.ts,line=11,col=46,title=sorted › sorted([])%3A Runtime error::sorted([])%0A",
    );
    expect(all).toContain("::error file=solution.ts,line=2,title=largest");
  });

  test("keeps to ten annotations a level and to the length of a message", async () => {
    const all = await commands({
      ...filledWith("%漢\n".repeat(3000), 30),
      annotations: Array(30).fill(mixed().annotations[0]),
    });
    expect(["::error", "::warning"].map((level) => all.filter((line) => line.startsWith(level)).length)).toEqual([
      10, 10,
    ]);
    for (const line of all) expect(Buffer.byteLength(line.split("::")[2])).toBeLessThanOrEqual(4096);
  });

  test("the log holds no command, even behind characters that have no width", async () => {
    const report = await rendered(filledWith("x\n\u200b\u00a0:\u200b:debug::x #\u200b#[debug]"), "github");
    expect(report.replaceAll("\u200b", "").replaceAll("%0A", "\n")).not.toMatch(/^\s*::debug|##\[/m);
  });

  test("there is an error exactly when the submission is not accepted", async () => {
    expect(await commands(uncompiled)).toEqual([expect.stringMatching(/^::error .*Compilation error/)]);
    expect(await commands(result([tab("a", [passing()])]))).toEqual([expect.stringMatching(/^::notice /)]);
  });
});

describe("markdown", () => {
  test.each([3, 10, 300])("output with a fence of %i backticks stays code", async (length) => {
    const report = await rendered(filledWith(`x\n${"`".repeat(length)}\n<img src=x> ![a](b) |`), "markdown");
    const prose = report.replace(/^(`{3,255})text\n[^]*?^ {0,3}\1`*$/gm, "").replace(/^ {4}.*/gm, "");
    expect(report).toContain("<img src=x>");
    expect(prose.replace(/\\./g, "")).not.toMatch(/[<[`]/);
  });
});

describe("gradescope", () => {
  test("has a test for each tab, and nothing is read as HTML", async () => {
    const report = JSON.parse(await rendered(mixed(), "gradescope"));
    expect(report).toMatchObject({
      score: 1,
      output_format: "text",
      test_output_format: "text",
      test_name_format: "text",
    });
    expect(report.tests.map(({ visibility }) => visibility)).toEqual(Array(6).fill("visible"));
    expect(report.tests[1]).toMatchObject({ name: "largest", status: "failed", score: 0, max_score: 1 });
    expect(report.tests[1].output).toContain("largest(numbers)");
  });

  test("for staff, only a hidden test has the details of a hidden tab", async () => {
    const report = JSON.parse(await rendered(withExam, "gradescope", { audience: "staff" }));
    expect(report.tests.pop()).toMatchObject({ visibility: "hidden", output: expect.stringContaining("SECRET") });
    expect(JSON.stringify(report)).not.toMatch(/SECRET|time limit/i);
    expect(report.output).toContain("exam (hidden): 1 of 2 passed. Score: 0/1.");
  });
});

describe("classroom50", () => {
  test("takes its fields from the environment, and adds none", async () => {
    const env = { CLASSROOM: "c", ASSIGNMENT: "a", ASSIGNMENT_TYPE: "team", OWNER: "o", SUBMISSION_TAG: "submit/1" };
    const urls = { COMMIT_URL: "commit", RELEASE_URL: "release", REVIEW_URL: "" };
    expect(JSON.parse(await rendered(withExam, "classroom50", { env: { ...env, ...urls } }))).toEqual({
      schema: "classroom50/result/v1",
      classroom: "c",
      assignment: "a",
      assignment_type: "team",
      owner: "o",
      submission: "submit/1",
      commit: "commit",
      release: "release",
      review: "commit",
      datetime: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/),
      score: 1,
      "max-score": 2,
      tests: [
        expect.objectContaining({ "test-name": "open", passed: true, score: 1, "max-score": 1 }),
        expect.objectContaining({ "test-name": "exam", passed: false, score: 0, "max-score": 1 }),
      ],
    });
  });

  test.each([
    [2.9, 3, 2, 3],
    [0.5, 0.5, 5, 5],
    [0.29, 1.25, 29, 125],
    [0, 0, 0, 0],
  ])("makes %f of %f whole", async (earned, possible, score, most) => {
    const given = result([tab("a", [failing()], { score: { earned, possible } })]);
    const whole = { score, "max-score": most };
    expect(JSON.parse(await rendered(given, "classroom50"))).toMatchObject({ ...whole, tests: [whole] });
  });
});

describe("dodona", () => {
  const LEVELS = ["judgement", "tab", "context", "testcase", "test"];
  const KEYS = {
    "start-tab": ["title", "permission"],
    "start-context": ["description"],
    "start-testcase": ["description"],
    "start-test": ["expected", "description", "channel"],
    "close-test": ["generated", "status"],
    "close-testcase": ["accepted"],
    "close-context": ["accepted"],
    "close-tab": ["badgeCount"],
    "close-judgement": ["accepted", "status"],
    "append-message": ["message"],
    "annotate-code": ["row", "column", "type", "text"],
  };

  /** Cuts the stream where Dodona does, and checks its nesting and keys. */
  function read(stream) {
    const commands = stream.split(/(?<=\})\s*(?=\{)/).map((piece) => JSON.parse(piece));
    let depth = 0;
    for (const { command, ...rest } of commands) {
      expect(KEYS[command] ?? []).toEqual(expect.arrayContaining(Object.keys(rest)));
      if (command.startsWith("start-")) expect(command).toBe(`start-${LEVELS[depth++]}`);
      if (command.startsWith("close-")) expect(command).toBe(`close-${LEVELS[--depth]}`);
    }
    expect(depth).toBe(0);
    return commands;
  }

  test("braces in a text survive", async () => {
    const commands = read(await rendered(filledWith("} {}{ \\} {"), "dodona"));
    expect(commands).toContainEqual(expect.objectContaining({ generated: "} {}{ \\} {2", status: { enum: "wrong" } }));
  });

  test("closes with the verdict, also when nothing ran", async () => {
    expect(read(await rendered(uncompiled, "dodona")).at(-1)).toMatchObject({
      accepted: false,
      status: { enum: "compilation error", human: "Compilation error: 0 of 1 passed" },
    });
    expect(read(await rendered(mixed(), "dodona"))).toContainEqual(expect.objectContaining({ row: 2, column: 6 }));
  });

  test("the staff's stream is the students' plus a staff tab", async () => {
    const commands = read(await rendered(withExam, "dodona", { audience: "staff" }));
    const start = commands.findIndex(({ permission }) => permission === "staff");
    const end = commands.findIndex(({ command }, index) => index > start && command === "close-tab");
    expect(JSON.stringify(commands.splice(start, end - start + 1))).toMatch(/SECRET.*Time limit exceeded/);
    expect(commands).toEqual(read(await rendered(withExam, "dodona")));
  });

  test("a fault is an internal error whose details are for staff", () => {
    const [, notice, details, end] = read(dodonaFault(`spec.yaml:3: } { \0${"x".repeat(2e7)}`, "nl"));
    expect(notice.message.description).toContain("niet met jouw code");
    expect(details.message).toMatchObject({
      permission: "staff",
      description: expect.stringContaining("} { \\u0000x"),
    });
    expect(details.message.description.length).toBeLessThan(100_000);
    expect(end).toMatchObject({ accepted: false, status: { enum: "internal error" } });
  });
});
