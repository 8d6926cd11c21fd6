import { join } from "node:path";
import { nearest } from "../../base/nearest.ts";
import { InputError } from "../../base/problem.ts";
import { clip } from "../../base/text.ts";
import { readSubmission, type Submission } from "../../compile/submission.ts";
import { Grader } from "../../grade/grader.ts";
import { handedIn } from "../../grade/handed-in.ts";
import { pathOf } from "../../items/answering/exercise-code.ts";
import { labelOf } from "../../items/kinds.ts";
import { withoutBugs, type Plan } from "../../model/plan.ts";
import { STATUSES, type Result, type Status } from "../../model/result.ts";
import { isFolder, samplesIn } from "../../spec/disk.ts";
import { FOR_STAFF, sideBySide, type Bench } from "./bench.ts";
import { failuresIn } from "./reference.ts";
import { thirdPerson } from "./third-person.ts";

export interface Sample {
  path: string;
  verdict: Status;
}

const VERDICTS = STATUSES.filter((status) => status !== "internal error");
const folderFor = (verdict: string): string => verdict.toLowerCase().replace(/[ _]/g, "-");
/** What other judges call these folders. */
const SYNONYMS = new Map([
  ["accepted", "correct"],
  ["wrong-answer", "wrong"],
]);

export function findSamples({ plan, findings }: Bench): Sample[] {
  const root = pathOf(plan, "samples");
  const folders = VERDICTS.map(folderFor);
  return (isFolder(root) ? samplesIn(root) : []).flatMap((name) => {
    const path = join(root, name);
    const verdict = VERDICTS[folders.indexOf(folderFor(name))];
    if (verdict && isFolder(path)) return samplesIn(path).map((sample) => ({ path: join(path, sample), verdict }));
    const meant = SYNONYMS.get(folderFor(name)) ?? nearest(name, folders);
    const choice = `one of ${folders.join(", ")}.`;
    findings.problem(
      isFolder(path)
        ? {
            file: path,
            message: `"${name}" is not a verdict`,
            remedy: `Rename the folder to ${meant ? `${meant}.` : choice}`,
          }
        : { file: path, message: "this sample has no verdict", remedy: `Move it into a folder named ${choice}` },
    );
    return [];
  });
}

export async function checkSamples(bench: Bench, grader: Grader, samples: readonly Sample[]): Promise<void> {
  const { plan, toolchain, seed } = bench;
  const forSolutions = plan.tested ? new Grader(withoutBugs(plan), toolchain, seed) : grader;
  // A sample without tests is a solution, and is judged on the rest, if there is any.
  const graderFor = async (submission: Submission): Promise<Grader> =>
    (await handedIn(plan, submission)).tests?.entries.length ? grader : forSolutions;
  const grade = async ({ path }: Sample): Promise<[Plan, Result] | InputError | undefined> => {
    try {
      const submission = readSubmission(path);
      const own = await graderFor(submission);
      return own.plan.tabs.length > 0 ? [own.plan, await own.grade(submission, FOR_STAFF)] : undefined;
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    }
  };
  const results = await sideBySide(samples, grade, (part) => bench.report("samples", part)).finally(() => {
    if (forSolutions !== grader) forSolutions.close();
  });
  for (const [index, { path, verdict }] of samples.entries()) {
    const graded = results[index];
    const [own, result] = Array.isArray(graded) ? graded : [];
    if (graded instanceof InputError) {
      for (const problem of graded.problems)
        bench.findings.problem({ file: path, detail: `While grading ${path}.`, ...problem });
    } else if (own && result && result.status !== verdict) {
      bench.findings.problem({
        file: path,
        ...(!isFolder(path) && { line: result.annotations.find(({ type }) => type === "error")?.line ?? 1 }),
        message: `this sample should get "${verdict}", but gets "${result.status}"`,
        detail: causeOf(own, result),
        remedy:
          result.status === "correct"
            ? "Add a case or a property that catches it, or move it to samples/correct."
            : `Mend the sample or the spec, or move it to samples/${folderFor(result.status)}. \`assay grade\` shows its report.`,
      });
    }
  }
}

function causeOf(plan: Plan, result: Result): string | undefined {
  const failure = failuresIn(plan, result).find(({ step }) => step.status === result.status);
  return failure
    ? `It fails ${clip(failure.step.call || labelOf(failure.item, "en"), 300)} (${plan.file}:${failure.line}).`
    : result.messages[0] && thirdPerson(result.messages[0].text);
}

export async function checkEmptySubmission({ plan, findings }: Bench, grader: Grader): Promise<void> {
  const { tabs } = await grader.grade(
    {
      files: { [plan.reference?.entry.endsWith(".ts") ? "empty.ts" : "empty.js"]: "" },
    },
    FOR_STAFF,
  );
  for (const [index, { name, score, status, items }] of tabs.entries()) {
    const tab = plan.tabs[index];
    if (!tab || (score.earned === 0 && !(status === "correct" && tabs.every((other) => other.status === status))))
      continue;
    const passed = tab.items[items.findIndex((item) => item.status === "correct")];
    findings.problem({
      file: plan.file,
      line: passed?.line ?? tab.line,
      message: `an empty submission passes this, and earns ${score.earned} of ${score.possible} in the tab "${name}"`,
      remedy: "Expect something that takes code, or put it beside such a case in a tab that scores all or nothing.",
    });
  }
}
