import { MachineError } from "../base/problem.ts";
import type { Compiled } from "../compile/compile.ts";
import type { CompileFailure } from "../compile/program.ts";
import type { Graded, Means } from "../locate/locate.ts";
import type { Located } from "../locate/locator.ts";
import type { Tab } from "../model/plan.ts";
import type { Result, StepResult } from "../model/result.ts";
import { withHints } from "./hints.ts";

type Grading = Pick<Graded, "plan" | "answered" | "leads" | "sources"> & { compiled: Compiled | CompileFailure };
type Options = Means & { verdictOnly?: boolean; onVerdict?: (result: Result) => Promise<void> };

const NOTHING: Located = { causes: new Map(), named: new Set() };

/** Adds faulty lines and hints to a result that is not correct. Its statuses and scores stay as they are. */
export async function withFeedback(verdict: Result, grading: Grading, options: Options): Promise<Result> {
  const started = performance.now();
  const { causes, named, replay } = options.verdictOnly ? NOTHING : await find(verdict, grading, options);
  for (const [step, cause] of causes) step.cause = cause;
  return {
    // Students get the same hints whoever asked for the search.
    ...hinted(verdict, grading, verdict.reveal === "call" ? NOTHING.named : named),
    ...(replay && { replay }),
    ...(verdict.timings && { timings: { ...verdict.timings, locate: Math.round(performance.now() - started) } }),
  };
}

function hinted(result: Result, { plan, leads }: Pick<Grading, "plan" | "leads">, named: Located["named"]): Result {
  const tabs = result.tabs.map((tab, index) =>
    withHints(plan.tabs[index] as Tab, tab, { leads, named }, result.language),
  );
  return { ...result, tabs };
}

async function find(verdict: Result, { compiled, ...grading }: Grading, options: Options): Promise<Located> {
  const { tabs } = verdict;
  const sources = Object.fromEntries(
    Object.entries(grading.sources).filter(([file]) => Object.hasOwn(verdict.sources, file)),
  );
  const visible = tabs.filter(({ hidden }) => !hidden).flatMap(({ items }) => items.flatMap(({ steps }) => steps));
  try {
    if ("kind" in compiled) return await findInSyntax(compiled, verdict, visible[0]);
    if (!visible.some((step) => grading.leads.has(step))) return NOTHING;
    await options.onVerdict?.(hinted(verdict, grading, NOTHING.named));
    return await (await import("../locate/locate.ts")).locate({ ...grading, compiled, sources, tabs }, options);
  } catch (error) {
    // The grade stands, whatever goes wrong in explaining it. The machine's faults get another try.
    if (error instanceof MachineError || process.env["ASSAY_DEBUG"]) throw error;
    return NOTHING;
  }
}

/** No step has run, so the first stands for all. */
async function findInSyntax(
  failure: CompileFailure,
  { sources, language }: Result,
  step: StepResult | undefined,
): Promise<Located> {
  const [error] = failure.kind === "syntax" ? failure.diagnostics : [];
  const cause = error && step && (await import("../locate/syntax.ts")).causeOfSyntaxError(error, sources, language);
  return cause && step ? { ...NOTHING, causes: new Map([[step, cause]]) } : NOTHING;
}
