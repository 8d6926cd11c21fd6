import { digest } from "../base/cache.ts";
import { localise, type Language } from "../base/language.ts";
import type { Sources } from "../base/sources.ts";
import { gradeOnce } from "../grade/grade-once.ts";
import { labelOf } from "../items/kinds.ts";
import { isOfKind, itemsIn, withOnly, type Files, type Item, type Plan } from "../model/plan.ts";
import type { Toolchain } from "../run/toolchain.ts";
import { readDescription, type Description } from "../spec/description.ts";
import { visibleFiles } from "./data-files.ts";
import type { PublicTests } from "./public-tests.ts";
import { record } from "./record.ts";
import { writeStub, type Stub } from "./stub.ts";

export interface Publication {
  tests: PublicTests;
  stub: Stub;
  description: Description;
  /** For the instructor. */
  warnings: string[];
}

/** All that may be public of an exercise. The reference and the stub are both tried on it. */
export async function publishExercise(
  path: string,
  full: Plan,
  language: Language,
  toolchain: Toolchain,
): Promise<Publication> {
  const { reference } = full;
  const { plan, examples, leftOut } = await record(full, language, toolchain);
  const description = readDescription(path);
  const warnings: string[] = [];
  const failuresOf = async (code: Sources, of: Plan = plan): Promise<Set<Item>> => {
    const { tabs } = await gradeOnce({ ...of, types: "off" }, { files: code.files }, { toolchain, verdictOnly: true });
    return new Set(
      of.tabs.flatMap(({ items }, tab) => items.filter((_, index) => tabs[tab]?.items[index]?.status !== "correct")),
    );
  };

  // An example that the reference cannot repeat depends on chance or on earlier calls, and would fail right code.
  const failed = reference ? await failuresOf(reference) : new Set<Item>();
  for (const tab of plan.tabs) {
    const unstable = new Set(tab.items.flatMap((item) => (failed.has(item) && examples.get(item)) || []));
    leftOut.push(...[...unstable].map((property) => ({ tab: tab.name, call: labelOf(property, language) })));
    const dropped = [...examples].flatMap(([item, property]) => (unstable.has(property) ? [item] : []));
    tab.items = tab.items.filter((item) => !dropped.includes(item));
    if (tab.items.some((item) => failed.has(item)))
      warnings.push(`the reference fails tab "${localise(tab.name, language)}"; run assay verify`);
  }
  plan.tabs = plan.tabs.filter(({ items }) => items.length > 0);

  const hasHiddenTabs = full.tabs.some(({ hidden }) => hidden);
  if (hasHiddenTabs) {
    const works = reference && !itemsIn(plan).some((item) => failed.has(item));
    const worksWith = works
      ? async (files: Files) => (await failuresOf(reference, { ...plan, files })).size === 0
      : undefined;
    plan.files = await visibleFiles(plan, description.text, worksWith);
    const withheld = Object.keys(full.files).filter((file) => !Object.hasOwn(plan.files, file));
    if (withheld.length > 0)
      warnings.push(`no visible test uses these files, so they are left out: ${withheld.join(", ")}`);
  }

  const total = itemsIn(plan).length;
  // A stub has no loop, and refuses much: rules and type cases may well pass.
  const cases = withOnly(plan, itemsIn(plan).filter(isOfKind("case")));
  const passes = async ({ name, text }: Stub): Promise<boolean> =>
    (await failuresOf({ entry: name, files: { [name]: text } }, cases)).size < itemsIn(cases).length;
  let stub = writeStub(path, full, description.text, { language });
  // Some cases accept any exception.
  if (await passes(stub)) {
    stub = writeStub(path, full, description.text, { language, exits: true });
    if (await passes(stub)) warnings.push("the empty stub passes a test; give that test something to expect");
  }
  if (total === 0 && !full.tested) warnings.push("only the full judge can check this exercise");
  return { tests: { language, leftOut, hasHiddenTabs, stub: digest(stub.text), plan }, stub, description, warnings };
}
