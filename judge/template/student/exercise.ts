import { existsSync, readdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { digest } from "../../base/cache.ts";
import { InputError } from "../../base/problem.ts";
import { gradeOnce } from "../../grade/grade-once.ts";
import type { Result } from "../../model/result.ts";
import { readOwnFolder } from "../find-submission.ts";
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
    const { stub, plan } = this.tests;
    return Object.values(readOwnFolder(this.folder, stub, plan.beside).submission.files).some(
      (text) => digest(text) !== stub,
    );
  }

  async grade(): Promise<Result> {
    const { plan, stub, language } = this.tests;
    return gradeOnce(plan, readOwnFolder(this.folder, stub, plan.beside).submission, { language });
  }
}

export function exerciseNames(root: string): string[] {
  return readdirSync(join(root, "tests"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".json") && existsSync(join(root, "tests", path.replace(/\.json$/, TEST_SUFFIX))))
    .map((path) => path.replace(/\.json$/, "").replaceAll(sep, "/"))
    .sort();
}
