import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { toReport } from "../../judge/report/json.ts";
import { STATUSES } from "../../judge/model/result.ts";
import { filledWith, mixed, passing, rendered, result, tab } from "../support/results.ts";
import { root } from "../support/workspace.ts";

const schema = JSON.parse(readFileSync(join(root, "schemas/report.schema.json"), "utf8"));
const validate = new Ajv().compile(schema);

test.each(["student", "staff"])(
  "the report for %s follows the schema, and is what the format prints",
  async (audience) => {
    const results = [
      mixed(),
      mixed({ timings: { run: 1.5 } }),
      filledWith("} { ##[\\} {"),
      filledWith("x".repeat(9999), 99),
    ];
    for (const given of [...results, result([], { status: "compilation error" })]) {
      const report = toReport(given, audience);
      validate(report);
      expect(validate.errors).toBeNull();
      expect(JSON.parse(await rendered(given, "json", { audience }))).toStrictEqual(report);
    }
  },
);

test("the schema knows every status, and refuses a broken report", () => {
  expect(schema.definitions.status.enum).toEqual(STATUSES);
  const report = toReport(mixed(), "student");
  delete report.groups[0].groups[0].groups[0].status;
  expect(validate(report)).toBe(false);
});

test("the example in the manual follows the schema", () => {
  const [, example] = /```json\n(.*?)```/s.exec(readFileSync(join(root, "docs/report.md"), "utf8"));
  validate(JSON.parse(example));
  expect(validate.errors).toBeNull();
});

test("annotations count from 0, inputs are shown, and timings are absent", () => {
  const report = toReport(mixed(), "student");
  expect(report.annotations).toMatchObject([{ file: "solution.ts", row: 2, column: 6, type: "warning" }]);
  expect(report.groups[3].groups[0].messages).toEqual([
    { format: "plain", description: "Input (stdin):" },
    { format: "code", description: "24\n" },
  ]);
  expect(report).not.toHaveProperty("timings");
});

test("a hidden tab is a name, a count and a score for students, and for staff only otherwise", () => {
  const counts = { passed: 1, total: 2, badgeCount: 1, score: { earned: 0, possible: 1 } };
  expect(toReport(mixed(), "student").groups[5]).toEqual({ description: "exam", hidden: true, ...counts, groups: [] });
  expect(toReport(mixed(), "staff").groups[5]).toMatchObject({ permission: "staff", groups: { length: 2 } });
});

test("a fault in a hidden tab is not blamed on the student", () => {
  const given = result([tab("exam", [passing()], { hidden: true, status: "internal error" })]);
  expect(toReport(given, "student").status).toBe("internal error");
});
