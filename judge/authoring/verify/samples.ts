import { join } from "node:path";
import { nearest } from "../../base/nearest.ts";
import { InputError } from "../../base/problem.ts";
import { clip } from "../../base/text.ts";
import { readSubmission } from "../../compile/submission.ts";
import type { Grader } from "../../grade/grader.ts";
import { pathOf } from "../../items/answering/exercise-code.ts";
import { STATUSES, type Result, type Status } from "../../model/result.ts";
import { isFolder, namesIn } from "../../spec/disk.ts";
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
const NO_SAMPLE = /^(\.|readme\b|thumbs\.db$|desktop\.ini$)|\.md$/i;

export function findSamples({ plan, findings }: Bench): Sample[] {
  const root = pathOf(plan, "samples");
  const entriesOf = (folder: string): string[] => namesIn(folder).filter((name) => !NO_SAMPLE.test(name));
  const folders = VERDICTS.map(folderFor);
  return (isFolder(root) ? entriesOf(root) : []).flatMap((name) => {
    const path = join(root, name);
    const verdict = VERDICTS[folders.indexOf(folderFor(name))];
    if (verdict && isFolder(path)) return entriesOf(path).map((sample) => ({ path: join(path, sample), verdict }));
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
  const grade = ({ path }: Sample): Promise<Result | InputError> =>
    Promise.resolve(path)
      .then((file) => grader.grade(readSubmission(file), FOR_STAFF))
      .catch((error: unknown) => (error instanceof InputError ? error : Promise.reject(error)));
  const results = await sideBySide(samples, grade, (part) => bench.report("samples", part));
  for (const [index, { path, verdict }] of samples.entries()) {
    const result = results[index] as Result | InputError;
    if (result instanceof InputError) {
      for (const problem of result.problems)
        bench.findings.problem({ file: path, detail: `While grading ${path}.`, ...problem });
    } else if (result.status !== verdict) {
      bench.findings.problem({
        file: path,
        ...(!isFolder(path) && { line: result.annotations.find(({ type }) => type === "error")?.line ?? 1 }),
        message: `this sample should get "${verdict}", but gets "${result.status}"`,
        detail: causeOf(grader, result),
        remedy:
          result.status === "correct"
            ? "Add a case or a property that catches it, or move it to samples/correct."
            : `Mend the sample or the spec, or move it to samples/${folderFor(result.status)}. \`assay grade\` shows its report.`,
      });
    }
  }
}

function causeOf({ plan }: Grader, result: Result): string | undefined {
  const failure = failuresIn(plan, result).find(({ step }) => step.status === result.status);
  return failure
    ? `It fails ${clip(failure.step.call, 300)} (${plan.file}:${failure.line}).`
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
