import type { Submission } from "../compile/submission.ts";
import type { Plan } from "../model/plan.ts";
import type { Result } from "../model/result.ts";
import { Toolchain } from "../run/toolchain.ts";
import { Grader, type GradeOptions } from "./grader.ts";

/** Without a toolchain in the options, it starts and closes one of its own. */
export async function gradeOnce(plan: Plan, submission: Submission, options: GradeOptions = {}): Promise<Result> {
  const toolchain = options.toolchain ?? new Toolchain();
  const grader = new Grader(plan, toolchain);
  try {
    return await grader.grade(submission, options);
  } finally {
    grader.close();
    if (!options.toolchain) toolchain.close();
  }
}
