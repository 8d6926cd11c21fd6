import { describeProblem, InputError, messageOf, shortageIn } from "../base/problem.ts";
import { EXIT, log } from "./terminal.ts";

const MAX_PROBLEMS = 20;

/** Says what went wrong, without a stack, and gives the exit code for it. */
export function reportFailure(error: unknown): number {
  if (error instanceof InputError) {
    const more = error.problems.length - MAX_PROBLEMS;
    for (const problem of error.problems.slice(0, MAX_PROBLEMS)) log(`error: ${describeProblem(problem)}`);
    if (more > 0) log(`and ${more} more; assay verify lists them all`);
    return EXIT.badInput;
  }
  const details =
    process.env["ASSAY_DEBUG"] && error instanceof Error ? error.stack : "Set ASSAY_DEBUG=1 to see where.";
  log(
    `error: the judge failed, which says nothing about the submission: ${shortageIn(error) ?? messageOf(error)}\n  ${details}`,
  );
  return EXIT.fault;
}
