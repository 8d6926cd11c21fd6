import { describe, expect, test } from "vitest";
import { harmless } from "../../judge/base/text.ts";
import { formatOfFile, FORMATS } from "../../judge/report/formats.ts";
import { channel, failing, filledWith, item, mixed, passing, rendered, result, step, tab } from "../support/results.ts";

test("a file's extension names its format", () => {
  const files = ["a.json", "out/a.HTML", "a.xml", "a.md", "a.txt", "a.pdf", "json", "a.json/b"];
  expect(files.map(formatOfFile)).toEqual([
    "json",
    "html",
    "junit",
    "markdown",
    "text",
    undefined,
    undefined,
    undefined,
  ]);
});

describe.each(FORMATS)("%s", (format) => {
  test("is the same twice, and leaves the result alone", async () => {
    const given = mixed();
    expect(await rendered(given, format)).toBe(await rendered(given, format));
    expect(given).toEqual(mixed());
  });

  test("tells students nothing of how a hidden tab failed", async () => {
    const withExam = (items) => result([tab("open", [passing()]), tab("exam", items, { hidden: true })]);
    const secret = { text: "SECRET", code: "SECRET" };
    const stopped = step("f(SECRET)", [channel("SECRET", "0")], { status: "time limit exceeded", messages: [secret] });
    const inputs = [{ kind: "stdin", text: "SECRET" }];
    const one = withExam([passing(), item([stopped], { inputs, messages: [secret], behaviour: "SECRET" })]);
    const report = await rendered(one, format);
    expect(report).toBe(await rendered(withExam([failing(), passing()]), format));
    expect(report).toContain("exam");
    expect(await rendered(one, format, { audience: "staff" })).toContain("f(SECRET)");
  });

  test("lets no control character through", async () => {
    const report = await rendered(filledWith("a\0\x1b[2J\r\x07\x9b\u202e\u2028\ud800\uffffz"), format);
    expect(harmless(report)).toBe(report);
    expect(report).toContain("u001b");
    if (report.startsWith("{")) {
      const check = (_, value) => (typeof value === "string" && expect(harmless(value)).toBe(value), value);
      for (const line of report.trimEnd().split("\n")) JSON.parse(line, check);
    }
  });

  test("holds no workflow command of a submission's, inside GitHub Actions", async () => {
    const given = filledWith("x\n  ::set-output name=a::1\n::add-mask::x\nsee ###[error]x");
    const report = await rendered(given, format, { env: { GITHUB_ACTIONS: "true" } });
    expect(report).not.toMatch(/^\s*::(set-output|add-mask)|##\[/m);
    expect(report).toContain("add-mask");
  });

  test("speaks Dutch", async () => {
    const report = await rendered(mixed({ language: "nl" }), format);
    expect(report).toMatch(/geslaagd/);
    expect(report).not.toMatch(/Expected|Actual|Wrong answer|\d of \d+ passed/);
  });
});
