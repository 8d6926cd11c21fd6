import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FORMATS } from "../../judge/report/formats.ts";
import { toReport } from "../../judge/report/json.ts";
import { excerpts } from "../../judge/report/view/excerpt.ts";
import { WORDS } from "../../judge/messages/report.ts";
import { channel, failing, filledWith, item, passing, rendered, result, step, tab } from "../support/results.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const many = (count, entry) => Array(count).fill(entry);

const HUGE = {
  "200,000 items": result([tab("a", many(100_000, passing())), tab("b", many(100_000, failing()))]),
  "markup in thousands of steps": filledWith("<".repeat(65_536), 2000),
  "control characters in thousands of steps": filledWith("\0".repeat(65_536), 2000),
  "newlines in a thousand steps": result([tab("a", many(1000, failing("f()", "x\ny", "\n".repeat(65_536))))]),
  "20,000 tabs": result(times(20_000, (n) => tab(`${"漢".repeat(300)}${n}`, [n % 2 ? failing() : passing()]))),
  "a case of 100,000 steps": result([tab("a", [item([...many(100_000, step("f()")), ...failing().steps])])]),
  "a source of one line, with 50,000 annotations": result([tab("a", [failing()])], {
    sources: { "a.ts": '"<"+'.repeat(250_000) },
    annotations: times(50_000, (n) => ({
      file: "a.ts",
      line: 1,
      column: n * 9 + 1,
      type: "error",
      text: "&".repeat(99),
    })),
  }),
  "long lists at every level": result([
    tab("a", many(50, item(many(3000, step("f()", many(3000, channel("&".repeat(999), "\0".repeat(999)))))))),
  ]),
};

describe.each(Object.entries(HUGE))("with %s", (_, given) => {
  test.each(FORMATS)("%s stays under 1 MB", async (format) => {
    expect(Buffer.byteLength(await rendered(given, format))).toBeLessThan(1_000_000);
  });

  test("counts, score and status stay true, and the report says that something is left out", () => {
    const report = toReport(given, "student");
    const sum = (tabs, of) => tabs.reduce((total, each) => total + of(each), 0);
    for (const of of [(each) => each.passed, (each) => each.total, (each) => each.score.earned]) {
      expect(sum(report.groups, of)).toBe(sum(given.tabs, of));
    }
    expect(report).toMatchObject({ status: given.status, score: given.score });
    expect(JSON.stringify(report)).toMatch(/left out|not shown/i);
  });
});

test("300 cases of several steps are complete", async () => {
  const steps = (n) =>
    times(5, (k) => step(`f(${n}, ${k})`, [channel("[1, 2, 3]", n % 2 ? "[1, 2, 3]" : "[3, 2, 1]")]));
  const given = result([
    tab(
      "a",
      times(300, (n) => item(steps(n))),
    ),
  ]);
  for (const format of ["json", "html", "dodona"]) {
    expect(new Set((await rendered(given, format)).match(/f\(\d+, \d\)/g)).size).toBe(1500);
  }
  expect((await rendered(given, "junit")).match(/<testcase /g)).toHaveLength(300);
});

test("long texts are shortened before any item is dropped, around their first difference", () => {
  const around = (middle) => "a".repeat(50_000) + middle + "z".repeat(50_000);
  const given = result([tab("a", [passing(), ...many(40, failing("f()", around("RIGHT"), around("WRONG")))])]);
  const { groups } = toReport(given, "student").groups[0];
  expect(groups).toHaveLength(41);
  expect(groups[40].groups[0].tests[0]).toMatchObject({
    expected: expect.stringMatching(/^\[… \d+ characters left out …\]a+RIGHTz+\[…/),
    generated: expect.stringContaining("aWRONGz"),
  });
});

test("items that passed go before failures, and every failing tab keeps its first ones", () => {
  const given = result([
    tab("a", [...many(20_000, passing()), ...many(20_000, failing())]),
    tab("b", [failing("g()")]),
  ]);
  const [first, second] = toReport(given, "student").groups;
  expect(first.groups[0].description.description).toBe("f(2)");
  expect(first.messages[0].description).toContain(`20000 that passed and ${20_000 - first.groups.length} that did not`);
  expect(second.groups).toHaveLength(1);
});

test("a long case keeps the step that failed", () => {
  const { groups } = toReport(HUGE["a case of 100,000 steps"], "student").groups[0].groups[0];
  expect(groups.at(-1).status).toBe("wrong");
});

test("excerpts of different texts differ, and split no character", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "😀", "😁", "\n"), maxLength: 200, size: "max" });
  const property = fc.property(text, text, text, fc.integer({ min: 8, max: 60 }), (start, a, b, length) => {
    const [left, right] = excerpts(start + a, start + b, length, WORDS.en);
    const kept = (shown) => shown.replace(/\[….*?…\]/g, "");
    expect(kept(left) === kept(right)).toBe(a === b);
    expect(left.isWellFormed() && right.isWellFormed()).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
