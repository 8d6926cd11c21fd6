import { join } from "node:path";
import type { Language } from "../../base/language.ts";
import { messageOf } from "../../base/problem.ts";
import { writeAtomically } from "../../base/write.ts";
import { findSubmission } from "../../template/find-submission.ts";
import { readEvaluation } from "../evaluation.ts";
import { fitMemory, needsOf } from "../limits.ts";
import { gradescopeFault } from "./faults.ts";
import { supervise } from "./supervise.ts";

/** Gradescope's default. It does not tell the autograder about another one. */
const DEFAULT_SECONDS = 600;

/** `root` is /autograder. */
export async function runGradescope(root: string): Promise<void> {
  let language: Language = "en";
  let results: string | undefined;
  try {
    const { plan, ...evaluation } = readEvaluation(join(root, "source/evaluation"));
    language = evaluation.language;
    const { submission } = findSubmission(join(root, "submission"), plan);
    const assignment = { plan: fitMemory(plan, process.constrainedMemory() || Infinity), submission, language };
    const seconds = Math.max(DEFAULT_SECONDS, needsOf(plan).seconds);
    const options = { audience: "staff", colour: false } as const;
    [results] = await supervise({ ...assignment, formats: ["gradescope"], options }, seconds);
  } catch (error) {
    console.error(messageOf(error));
    results = gradescopeFault(language, messageOf(error));
  }
  writeAtomically(join(root, "results/results.json"), results ?? "");
}
