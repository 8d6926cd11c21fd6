import { expect, test } from "vitest";
import { assay, setUp } from "../support/command.ts";
import { specOf } from "../support/specs.ts";

const SECRET = "7391";
const visible = ["> f(1)\n1"];

test.each([
  [
    "a check that throws on the submission's value",
    {
      cases: [
        { transcript: `> f(${SECRET})\n5`, check: "(n) => { if (n !== 5) throw new Error(`bad ${n}`); return true; }" },
      ],
    },
  ],
  [
    "a check that answers with the value",
    { cases: [{ transcript: `> f(${SECRET})\n5`, check: "(n) => (console.log(n), n)" }] },
  ],
  ["a reference that crashes", { cases: [`> f(${SECRET})\n?`] }],
  [
    "a law that throws",
    {
      properties: [
        { given: { n: `int(${SECRET}, ${SECRET})` }, call: "f(n)", expect: "(() => { throw new Error(n); })()" },
      ],
    },
  ],
])("%s in a hidden tab shows its input to staff only", async (_, secret) => {
  const exercise = {
    "spec.yaml": specOf({ visible, exam: { hidden: true, ...secret } }),
    "solution.js": "const f = (n) => (n > 1 ? null.length : n);",
  };
  const paths = setUp(exercise, { "a.js": "const f = (n) => n;" });
  const run = (...flags) => assay(["grade", paths.exercise, paths.submission, ...flags]);
  const [student, staff] = await Promise.all([run(), run("--audience", "staff")]);
  expect(student).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining('a fault in the hidden tab "exam"'),
  });
  expect(student.stderr.replace(paths.folder, "")).not.toContain(SECRET);
  expect(staff).toMatchObject({ code: 2, stderr: expect.stringContaining(SECRET) });
});

test("a mistake in the spec of a hidden tab is placed for a student, and quoted to staff only", async () => {
  const spec = specOf({ visible: ["> f(1)\nopen"], exam: { hidden: true, cases: [`> f(1)\nword${SECRET}`] } });
  const paths = setUp({ "spec.yaml": spec, "solution.js": "const f = (n) => n;" }, { "a.js": "const f = (n) => n;" });
  const run = (...flags) => assay(["grade", paths.exercise, paths.submission, ...flags]);
  const [student, staff] = await Promise.all([run(), run("--audience", "staff")]);
  expect(student.code).toBe(2);
  expect(student.stderr).toMatch(/uses open[^]*spec.yaml:\d+:\d+: a hidden tab has a mistake here/);
  expect(student.stderr).not.toContain(`word${SECRET}`);
  expect(staff.stderr).toContain(`word${SECRET}`);
});
