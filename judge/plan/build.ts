import type { Sources } from "../base/sources.ts";
import type { ExerciseFiles } from "../spec/exercise.ts";
import { readSpec } from "../spec/read.ts";
import type { SpecTab } from "../spec/schema.ts";
import { milliseconds } from "../spec/units.ts";
import type { Notation } from "../notations/brackets.ts";
import { planCase } from "./cases.ts";
import type { Context } from "./context.ts";
import { topLevelNames } from "./declared.ts";
import { DEFAULT_OPTIONS, inherit, isBlank } from "./options.ts";
import type { Options, Plan, Tab } from "../model/plan.ts";
import { planProperty } from "./properties.ts";
import { translateTypeScript } from "../notations/typescript/translate.ts";

/** Throws one `InputError` with every problem of the spec. */
export async function planExercise(exercise: ExerciseFiles): Promise<Plan> {
  const { name, file, files, reference, support } = exercise;
  const { spec, findings, origins } = readSpec(exercise.spec, file);
  const notation = spec.notation ?? "typescript";
  // In the wrong notation, every transcript would be reported.
  if (!spec.notation && origins.keyOf(spec, "notation") !== origins.nodeOf(spec)) throw findings.error();
  const context: Context = {
    findings,
    origins,
    notation,
    ...(await loadNotation(notation, reference)),
    hasReference: reference !== undefined,
    declared: topLevelNames(reference),
    files,
    options: new Map([[JSON.stringify(DEFAULT_OPTIONS), DEFAULT_OPTIONS]]),
  };
  const options = inherit(context, DEFAULT_OPTIONS, spec);
  const tabs = spec.tabs.map((tab) => planTab(context, tab, options));
  if (tabs.length === 0 && origins.isWhole(spec)) {
    findings.add(origins.keyOf(spec, "tabs"), "this spec has no cases and no properties", "Add a tab with a case.");
  }
  if (findings.count > 0) throw findings.error();
  return {
    name,
    title: spec.title === undefined || isBlank(spec.title) ? name : spec.title,
    file,
    types: spec.types ?? "warn",
    totalMs: spec.limits?.total ? milliseconds(spec.limits.total) : defaultTotalMs(tabs),
    files,
    ...(reference && { reference }),
    ...(support && { support }),
    tabs,
  };
}

/** 30 s, or 2 ms a step if that is more: running a step has a cost, however right and quick the submission is. */
function defaultTotalMs(tabs: Tab[]): number {
  const steps = tabs.flatMap(({ cases }) => cases).reduce((sum, item) => sum + item.steps.length, 0);
  return Math.max(30_000, 2 * steps);
}

async function loadNotation(
  notation: Notation,
  reference: Sources | undefined,
): Promise<Pick<Context, "translator" | "helpers">> {
  if (notation === "typescript") return { translator: () => translateTypeScript, helpers: undefined };
  const { pythonNotation } = await import("../notations/python/index.ts");
  const { pythonHelpers } = await import("../notations/python/runtime.ts");
  return { translator: pythonNotation(reference), helpers: pythonHelpers(globalThis) };
}

function planTab(context: Context, tab: SpecTab, outer: Options): Tab {
  const { findings, origins } = context;
  const { cases = [], properties = [] } = tab;
  const node = origins.nodeOf(tab);
  const options = inherit(context, outer, tab);
  if (origins.isWhole(tab)) {
    if (isBlank(tab.tab)) findings.add(node, "this tab has no name");
    if (cases.length + properties.length === 0) {
      findings.add(node, "this tab has no cases and no properties", "Add `cases` or `properties`, or remove the tab.");
    }
  }
  return {
    name: tab.tab,
    line: findings.place(node).line,
    points: tab.points ?? 1,
    scoring: tab.scoring ?? "all",
    hidden: tab.hidden ?? false,
    cases: cases.map((written, index) => planCase(context, written, origins.nodeOf(cases, index), options)),
    properties: properties.map((property) => planProperty(context, property, options)),
  };
}
