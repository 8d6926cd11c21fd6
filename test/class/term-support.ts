import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assay } from "../support/command.ts";
import { workspace, writeFiles } from "../support/workspace.ts";
import { DOUBLE, readGrades, under } from "./support.ts";

export const schedule = (late: string | undefined = "10%/day", deadline = "2027-03-08 22:00", exercise = "double") =>
  `timezone: Europe/Brussels
series:
  - name: Week 1
    exercises: [${exercise}]
    deadline: ${deadline}
${late && `    late: ${late}`}
`;

/** A folder with the exercise `course/double`, in which the real command grades `in`. */
export function term(files: Record<string, string | Buffer>, { out = "out", graded = "course/double" } = {}) {
  const cwd = workspace({ ...under("course/double", DOUBLE), ...files });
  return {
    cwd,
    run: (...flags: string[]) => assay(["batch", graded, "in", "--out", out, ...flags], { cwd }),
    write: (more: Record<string, string | Buffer>) => writeFiles(cwd, more),
    text: (file: string) => readFileSync(join(cwd, out, file), "utf8"),
    has: (file: string) => existsSync(join(cwd, out, file)),
    grades: (...columns: string[]) =>
      readGrades(join(cwd, out)).map((row) => columns.map((name) => row[name]).join("|")),
  };
}

/** An export with the submissions of one student, in files that are numbered from 0. */
export function dodona(submissions: { time: string; id?: string | undefined; code: string }[]) {
  const rows = submissions.map(({ time, id = "" }, index) => `${index}.js,1,Student A,${id},Twice as much,${time}`);
  return {
    "info.csv": ["filename,id,full_name,submission_id,name_en,created_at", ...rows].join("\n"),
    ...Object.fromEntries(submissions.map(({ code }, index) => [`${index}.js`, code])),
  };
}
