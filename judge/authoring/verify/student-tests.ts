import type { Grader } from "../../grade/grader.ts";
import { pathOf } from "../../items/answering/exercise-code.ts";
import { counted } from "../../messages/counted.ts";
import { isOfKind, itemsIn, type Bug } from "../../model/plan.ts";
import type { ItemResult } from "../../model/result.ts";
import { isFile, readSources } from "../../spec/disk.ts";
import { FOR_STAFF, type Bench } from "./bench.ts";
import { thirdPerson } from "./third-person.ts";

const MODEL_NAMES = ["solution.test.ts", "solution.test.js"];
const MIN_MUTANTS = 3;
const IDLE = { "idle.test.js": 'test("nothing", () => {});' };

/** Only a bug that was merely missed has a `behaviour`. */
const isRejection = ({ status, behaviour }: ItemResult): boolean => status !== "correct" && behaviour === undefined;

/** Checks that a bug takes a test to catch, and with the instructor's own tests, that each can be caught. */
export async function checkStudentTests({ plan, findings }: Bench, grader: Grader): Promise<void> {
  const bugs = itemsIn(plan).filter(isOfKind("bug"));
  const [first] = bugs;
  if (!first) return;
  const resultsOf = async (tests: Record<string, string>): Promise<[Bug, ItemResult][]> => {
    const results = (await grader.grade({ files: {}, tests }, FOR_STAFF)).tabs.flatMap(({ items }) => items);
    return bugs.map((bug) => [bug, results[itemsIn(plan).indexOf(bug)] as ItemResult]);
  };
  const at = { file: plan.file, line: first.line };
  if (bugs.length < MIN_MUTANTS && first.isMutant)
    findings.warning({
      ...at,
      message: `only ${counted(bugs.length, "mutant")} could be shown to differ from the reference`,
      remedy: "Add cases that call all of it, or name a folder of wrong solutions.",
    });
  const idle = await resultsOf(IDLE);
  if (idle.some(([, result]) => isRejection(result)))
    return findings.problem({
      ...at,
      message: "the reference or a correct sample fails while it is being loaded",
      remedy: "Mend it. No student's tests can pass.",
    });
  for (const [{ solution }] of idle.filter(([, { status }]) => status === "correct"))
    findings.problem({
      ...at,
      message: `a test that checks nothing catches ${solution?.path}`,
      remedy: "It fails while it is being loaded. Give it a bug that takes a call to find.",
    });

  const model = MODEL_NAMES.find((name) => isFile(pathOf(plan, name)));
  if (model === undefined)
    return findings.note({
      ...at,
      message: "nothing shows that every bug can be caught; tests of your own in solution.test.ts would",
    });
  const missed = (await resultsOf(readSources(pathOf(plan, "."), model).files)).filter(
    ([, { status }]) => status !== "correct",
  );
  const rejection = missed.map(([, result]) => result).find(isRejection);
  if (rejection) {
    const { steps, annotations = [] } = rejection;
    const messages = steps[0]?.messages ?? [];
    const detail = messages.map(({ text }) => thirdPerson(text)).join("\n");
    const place = { file: pathOf(plan, annotations[0]?.file ?? model), line: annotations[0]?.line };
    return findings.problem({
      ...place,
      message: "these tests do not pass on every right solution",
      detail,
      remedy: "Mend them, the reference or the correct samples.",
    });
  }
  for (const [{ solution }] of missed)
    findings.problem({
      ...at,
      message: `${model} does not catch the bug in ${solution?.path}`,
      remedy: "Add a test for it. If no test can tell it from a right solution, take it out of the bugs.",
    });
}
