import type { Sources } from "../../base/sources.ts";
import { clip } from "../../base/text.ts";
import type { Compiled } from "../../compile/compile.ts";
import { TooComplexError } from "../../compile/typescript-server.ts";
import type { Grader } from "../../grade/grader.ts";
import { pathOf } from "../../items/answering/exercise-code.ts";
import type { Origin } from "../../items/kind.ts";
import { kindOf } from "../../items/kinds.ts";
import { counted } from "../../messages/counted.ts";
import { conventionsOf } from "../../model/conventions.ts";
import { itemsIn, type Item, type Plan } from "../../model/plan.ts";
import type { ItemResult, Result, StepResult } from "../../model/result.ts";
import { withCallsChanged } from "../../source/circumstances.ts";
import { parseModule } from "../../source/module.ts";
import { type Bench } from "./bench.ts";
import { type Finding } from "./findings.ts";
import { thirdPerson } from "./third-person.ts";

const MAX_LISTED = 100;
const DETAIL_ROOM = 600;

export interface Failure extends Origin {
  item: Item;
  step: StepResult;
  inputs: ItemResult["inputs"];
}

/** Other circumstances, made by rewriting the reference. What passes today must pass under each of them. */
const CIRCUMSTANCES = [
  {
    change: "date" as const,
    appliesTo: () => true,
    message: "the reference gives another result on another day",
    remedy: "Pass the date in as an argument, so that a regrade gives the same verdict.",
  },
  {
    change: "random" as const,
    appliesTo: ({ options }: Item) => !options.check,
    message: "the reference gives another result with other random numbers",
    remedy:
      "A right submission that draws them in another way would fail. Use a `check` that accepts every right result.",
  },
];

/** Grades the reference as a submission, twice, and gives the items that it passes. */
export async function checkResults(bench: Bench, grader: Grader, { entry, files }: Sources): Promise<Item[]> {
  const { findings } = bench;
  const { plan } = grader;
  const results = await Promise.all([grader.grade({ files }), grader.grade({ files })]);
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
    findings.problem({ ...placed(plan, failure), ...diagnose(failure, failsOnce, solution) });
  }
  if (failures.length > MAX_LISTED)
    findings.note({ file: plan.file, message: `the reference fails ${failures.length - MAX_LISTED} more steps` });

  const statuses = results.map(({ tabs }) => tabs.flatMap(({ items }) => items.map(({ status }) => status)));
  const skipped = statuses[0]?.filter((status) => status === "skipped").length ?? 0;
  if (skipped > 0) {
    const message = `${counted(skipped, "case or property", "cases and properties")} did not run, because the reference reached a limit`;
    findings[failures.length > 0 ? "note" : "problem"]({ file: plan.file, message });
  }
  const passed = itemsIn(plan).filter((_, index) => statuses.every((all) => all[index] === "correct"));
  await checkCircumstances(bench, grader, files, new Set(passed));
  return passed;
}

async function checkCircumstances(
  bench: Bench,
  grader: Grader,
  files: Sources["files"],
  passed: Set<Item>,
): Promise<void> {
  for (const { change, appliesTo, message, remedy } of CIRCUMSTANCES) {
    const rewritten = Object.entries(files).map(
      ([path, text]) => [path, withCallsChanged(parseModule(path, text), change)] as const,
    );
    if (rewritten.every(([path, text]) => text === files[path])) continue;
    const result = await grader.grade({ files: Object.fromEntries(rewritten) });
    const failure = failuresIn(grader.plan, result).find(
      ({ item, step }) => passed.has(item) && appliesTo(item) && step.channels.length > 0,
    );
    if (failure) bench.findings.warning({ ...placed(grader.plan, failure), message, remedy });
  }
}

export async function checkTypes(
  { plan, toolchain, findings }: Bench,
  { entry, files }: Sources,
  { typed }: Compiled,
): Promise<void> {
  if (typed.length === 0) return;
  const severity = plan.types === "off" ? "warning" : "problem";
  try {
    for (const { file, line, column, text } of await toolchain.compiler.check(files, typed, {
      strict: conventionsOf(plan).strictTypes,
    })) {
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
  if (failed.length > 0 && failed.every(({ channel }) => channel === "argument"))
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

function placed(plan: Plan, { line, step, inputs }: Failure): Pick<Finding, "file" | "line" | "detail"> {
  const labelled = (label: string, text: string): string =>
    label.padEnd(10) + clip(text.trimEnd() || "(nothing)", DETAIL_ROOM).replaceAll("\n", `\n${" ".repeat(10)}`);
  const detail = [
    labelled("call", step.call),
    ...inputs.map(({ name, text }) => labelled(`${name ?? "stdin"} `, text)),
    ...step.channels
      .filter(({ accepted }) => !accepted)
      .flatMap(({ channel, name, expected, actual }) => [
        ...(channel === "value" || channel === "exception" ? [] : [labelled("on", name ?? channel)]),
        labelled("expected", expected),
        labelled("got", actual),
      ]),
    ...step.messages.flatMap(({ text, code }) => [thirdPerson(text), ...(code ? [clip(code, DETAIL_ROOM)] : [])]),
  ];
  return { file: plan.file, line, detail: detail.join("\n") };
}
