import type { Sources } from "../base/sources.ts";
import { mayVary } from "../model/code.ts";
import { DEFAULT_OPTIONS } from "../model/options.ts";
import { itemsIn, type Item, type Options, type Plan, type Tab } from "../model/plan.ts";
import type { Notation } from "../notations/brackets.ts";
import { translateTypeScript } from "../notations/typescript/translate.ts";
import { publicMembers } from "../source/classes/public.ts";
import { readDeclared } from "../source/declarations.ts";
import { ownEffectsOf } from "../source/effects.ts";
import type { ExerciseFiles } from "../spec/exercise.ts";
import { readSpec } from "../spec/read.ts";
import type { Reads } from "../spec/reads.ts";
import type { SpecTab } from "../spec/schema.ts";
import { milliseconds } from "../spec/units.ts";
import { codeIn, KINDS } from "./kinds.ts";
import type { Context } from "./planning/context.ts";
import { inherit, isBlank } from "./planning/options.ts";
import { planSurroundings } from "./planning/surroundings.ts";

/** Throws one `InputError` with every problem of the spec. */
export async function planExercise(exercise: ExerciseFiles, reads: Reads = {}): Promise<Plan> {
  const { name, file, files, support } = exercise;
  const { spec, findings, origins } = readSpec(exercise.spec, file);
  const notation = spec.notation ?? "typescript";
  // In the wrong notation, every transcript would be reported.
  if (!spec.notation && origins.keyOf(spec, "notation") !== origins.nodeOf(spec)) throw findings.error();
  const { reference, withBeside, ...surroundings } = await planSurroundings(
    { spec, findings, origins },
    exercise,
    reads,
  );
  const { beside, packages, readMarkup } = surroundings;
  const context: Context = {
    ...surroundings,
    reads,
    findings,
    origins,
    notation,
    ...(await loadNotation(notation, withBeside)),
    hasReference: reference !== undefined,
    reference,
    declared: readDeclared(withBeside),
    files,
    options: new Map([[JSON.stringify(DEFAULT_OPTIONS), DEFAULT_OPTIONS]]),
  };
  const options = inherit(context, readMarkup ? { ...DEFAULT_OPTIONS, html: "" } : DEFAULT_OPTIONS, spec);
  const tabs: Tab[] = [];
  for (const tab of spec.tabs) tabs.push(await planTab(context, tab, options));
  if (tabs.length === 0 && origins.isWhole(spec)) {
    findings.add(origins.keyOf(spec, "tabs"), "this spec has no cases and no properties", "Add a tab with a case.");
  }
  if (findings.count > 0) throw findings.error();
  const classes = publicMembers(context.declared);
  const varies = context.varies ?? (answersMayVary(exercise, beside, tabs) ? "answers" : undefined);
  return {
    name,
    title: spec.title === undefined || isBlank(spec.title) ? name : spec.title,
    file,
    types: spec.types ?? "warn",
    ...(spec.reveal && { reveal: spec.reveal }),
    totalMs: spec.limits?.total ? milliseconds(spec.limits.total) : defaultTotalMs(tabs),
    files,
    ...(varies && { varies }),
    ...(reference && { reference }),
    ...(Object.keys(classes).length > 0 && { classes }),
    ...(support && { support }),
    ...(context.tested && { tested: context.tested }),
    ...(beside && { beside }),
    ...(packages && { packages }),
    ...(readMarkup && { hasDom: true }),
    tabs,
  };
}

/**
 * The reference and the steps run in a sandbox, where only the clock changes. Support code runs outside it, and
 * `Formulas` sees whether it really uses the modules of Node that it imports.
 */
function answersMayVary({ reference, support }: ExerciseFiles, beside: Plan["beside"], tabs: Tab[]): boolean {
  const others = beside && { entry: beside.entries[0] ?? "", files: beside.files };
  const sandboxed = [
    ...ownEffectsOf(reference),
    ...ownEffectsOf(others),
    ...codeIn({ tabs }).flatMap((code) => code?.effects ?? []),
  ];
  return (
    (sandboxed.includes("clock") && !itemsIn({ tabs }).every(({ options }) => options.clock)) ||
    mayVary(ownEffectsOf(support))
  );
}

/** 30 s, or 2 ms a step if that is more: running a step has a cost, however right and quick the submission is. */
function defaultTotalMs(tabs: Tab[]): number {
  return Math.max(30_000, 2 * codeIn({ tabs }).length);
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

async function planTab(context: Context, tab: SpecTab, outer: Options): Promise<Tab> {
  const { findings, origins } = context;
  const node = origins.nodeOf(tab);
  const options = inherit(context, outer, tab);
  const reported = findings.count;
  const items: Item[][] = [];
  for (const kind of Object.values(KINDS)) items.push(await kind.plan(context, tab, options));
  if (origins.isWhole(tab)) {
    if (isBlank(tab.tab)) findings.add(node, "this tab has no name");
    if (items.flat().length === 0 && findings.count === reported) {
      findings.add(
        node,
        "this tab has no cases and no properties",
        "Add `cases`, `properties`, `sequences`, `typeCases`, `rules` or `studentTests`, or remove the tab.",
      );
    }
  }
  return {
    name: tab.tab,
    line: findings.place(node).line,
    points: tab.points ?? 1,
    scoring: tab.scoring ?? (tab.studentTests ? "proportional" : "all"),
    hidden: tab.hidden ?? false,
    items: items.flat(),
  };
}
