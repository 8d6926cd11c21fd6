import { existsSync, readdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { InputError } from "../../base/problem.ts";
import { readSubmission } from "../../compile/submission.ts";
import { holdsOnlyStubs } from "../../grade/asked.ts";
import { gradeOnce } from "../../grade/grade-once.ts";
import type { Result } from "../../model/result.ts";
import type { PublicTests } from "../public-tests.ts";
import { readStored } from "../stored.ts";

export const TEST_SUFFIX = ".test.js";

/** An exercise in a student's repository. */
export class OwnExercise {
  readonly tests: PublicTests;
  readonly folder: string;

  constructor(
    root: string,
    readonly name: string,
  ) {
    this.tests = readStored<PublicTests>(join(root, "tests", `${name}.json`));
    this.folder = join(root, "exercises", name);
  }

  static ofTestFile(file: string): OwnExercise {
    let root = dirname(file);
    while (!existsSync(join(root, "package.json"))) {
      if (dirname(root) === root) throw new InputError({ file, message: "this file is not inside a template" });
      root = dirname(root);
    }
    return new OwnExercise(root, relative(join(root, "tests"), file).slice(0, -TEST_SUFFIX.length));
  }

  /** Whether the student has changed or added any code. */
  get isStarted(): boolean {
    const { plan } = this.tests;
    const submission = readSubmission(this.folder, plan.files);
    return Object.keys(submission.files).length > 0 && !holdsOnlyStubs(submission, plan);
  }

  async grade(): Promise<Result> {
    const { plan, language } = this.tests;
    return gradeOnce(plan, readSubmission(this.folder, plan.files), { language });
  }
}

export function exerciseNames(root: string): string[] {
  return readdirSync(join(root, "tests"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".json") && existsSync(join(root, "tests", path.replace(/\.json$/, TEST_SUFFIX))))
    .map((path) => path.replace(/\.json$/, "").replaceAll(sep, "/"))
    .sort();
}
