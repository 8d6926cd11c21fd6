import type { Sources } from "../../base/sources.ts";
import type { Compiled } from "../../compile/compile.ts";
import { declarationsOf, withSurroundings } from "../../compile/surroundings.ts";
import { TooComplexError } from "../../compile/typescript-server.ts";
import type { Grader } from "../../grade/grader.ts";
import { pathOf } from "../../items/answering/exercise-code.ts";
import type { Origin } from "../../items/kind.ts";
import { kindOf } from "../../items/kinds.ts";
import { counted } from "../../messages/counted.ts";
import { conventionsOf } from "../../model/conventions.ts";
import { itemsIn, type Item, type Plan } from "../../model/plan.ts";
import type { ItemResult, Result, StepResult } from "../../model/result.ts";
import { FOR_STAFF, type Bench } from "./bench.ts";
import { detailOf } from "./detail.ts";
import { type Finding } from "./findings.ts";
import { thirdPerson } from "./third-person.ts";

const MAX_LISTED = 100;

export interface Failure extends Origin {
  item: Item;
  step: StepResult;
  inputs: ItemResult["inputs"];
}

/** Grades the reference as a submission, twice, and gives the items that it passes. */
export async function checkResults(bench: Bench, grader: Grader, { entry, files }: Sources): Promise<Item[]> {
  const { findings } = bench;
  const { plan } = grader;
  const results = await Promise.all([grader.grade({ files }, FOR_STAFF), grader.grade({ files }, FOR_STAFF)]);
  const [first = [], second = []] = results.map((result) => failuresIn(plan, result));
  const solution = pathOf(plan, entry);
  const unloadable = results.find(({ status }) => status === "compilation error");
  if (unloadable) {
    const detail = unloadable.messages.map(({ text }) => thirdPerson(text)).join("\n");
    const { file = entry, line, column } = unloadable.annotations[0] ?? {};
    findings.problem({
      file: pathOf(plan, file),
      line,
      column,
      message: "the reference does not compile as a submission",
      detail,
      remedy: "Mend it. A student who hands in the same code gets a compilation error.",
    });
    return [];
  }

  const lines = [first, second].map((failures) => new Set(failures.map(({ line }) => line)));
  const failures = [...first, ...second.filter(({ line }) => !lines[0]?.has(line))];
  for (const failure of failures.slice(0, MAX_LISTED)) {
    const failsOnce = lines.some((failed) => !failed.has(failure.line));
    findings.problem({
      file: plan.file,
      line: failure.line,
      detail: detailOf(failure.step, failure.inputs),
      ...diagnose(failure, failsOnce, solution),
    });
  }
  if (failures.length > MAX_LISTED)
    findings.note({ file: plan.file, message: `the reference fails ${failures.length - MAX_LISTED} more steps` });

  const statuses = results.map(({ tabs }) => tabs.flatMap(({ items }) => items.map(({ status }) => status)));
  const skipped = statuses[0]?.filter((status) => status === "skipped").length ?? 0;
  if (skipped > 0) {
    const message = `${counted(skipped, "case or property", "cases and properties")} did not run, because the reference reached a limit`;
    findings[failures.length > 0 ? "note" : "problem"]({ file: plan.file, message });
  }
  return itemsIn(plan).filter((_, index) => statuses.every((all) => all[index] === "correct"));
}

export async function checkTypes(
  { plan, toolchain, findings }: Bench,
  { entry, files }: Sources,
  { typed }: Compiled,
): Promise<void> {
  if (typed.length === 0) return;
  const severity = plan.types === "off" ? "warning" : "problem";
  try {
    for (const { file, line, column, text } of await toolchain.compiler.check(
      withSurroundings(plan, files),
      typed,
      { strict: conventionsOf(plan).strictTypes },
      declarationsOf(plan),
    )) {
      const remedy = "Mend the types of the reference. Submissions are checked in the same way.";
      findings[severity]({ file: pathOf(plan, file), line, column, message: `type error: ${text}`, remedy });
    }
  } catch (error) {
    if (!(error instanceof TooComplexError)) throw error;
    findings[severity]({
      file: pathOf(plan, entry),
      message: "its types take too long to check",
      remedy: "Simplify them.",
    });
  }
}

export function failuresIn(plan: Plan, { tabs }: Result): Failure[] {
  const results = tabs.flatMap(({ items }) => items);
  return itemsIn(plan).flatMap((item, index) => {
    const { steps = [], inputs = [] } = results[index] ?? {};
    return steps.flatMap((step, position): Failure[] => {
      if (step.status === "correct" || step.status === "skipped") return [];
      return [{ item, step, inputs, ...kindOf(item).originOf(item, position) }];
    });
  });
}

function diagnose({ item, step, isOwnAnswer, noun }: Failure, failsOnce: boolean, solution: string): Finding {
  const failed = step.channels.filter(({ accepted }) => !accepted);
  if (item.options.pure && failed.length > 0 && failed.every(({ channel }) => channel === "argument"))
    return {
      message: "the reference changes an argument",
      remedy: `Copy it first in ${solution}, or remove \`pure\`.`,
    };
  if (failed.length > 0 && (failsOnce || (isOwnAnswer && !item.options.check))) {
    const remedy =
      "Only Math.random is seeded. Do without the clock and crypto, or accept any right result with `check`.";
    return { message: "the reference does not give the same result twice", remedy };
  }
  if (step.status.endsWith("exceeded"))
    return {
      message: `the reference fails this ${noun}: ${step.status}`,
      remedy: `Mend ${solution}, or raise \`limits\`.`,
    };
  const cause = step.status === "wrong" ? "" : `: ${step.status}`;
  const other = item.options.check ? "the `check`" : "what the spec expects";
  return { message: `the reference fails this ${noun}${cause}`, remedy: `Mend ${solution}, or ${other}.` };
}
