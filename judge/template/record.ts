import type { Language, Localised } from "../base/language.ts";
import { AnswerKey, answersOf } from "../grade/answer-key.ts";
import { DEFAULT_SEED } from "../grade/grader.ts";
import { kindOf, labelOf } from "../items/kinds.ts";
import { itemsIn, withOnly, type Item, type Plan, type Tab } from "../model/plan.ts";
import type { Toolchain } from "../run/toolchain.ts";
import { catchersOfMutants } from "./mutants.ts";

const CANDIDATES = { least: 20, most: 200 };
const EXAMPLE_SEED = 20_011;

export interface Recording {
  /** Only cases, which need no code of the exercise. */
  plan: Plan;
  /** The item that each generated example stands for. */
  examples: Map<Item, Item>;
  leftOut: { tab: Localised; call: string }[];
}

/** The visible tabs, with the reference's answers filled in and a few examples in place of generated inputs. */
export async function record(plan: Plan, language: Language, toolchain: Toolchain): Promise<Recording> {
  const sampled = (item: Item): Item =>
    "runs" in item ? { ...item, runs: Math.min(Math.max(item.runs, CANDIDATES.least), CANDIDATES.most) } : item;
  const tabs = plan.tabs.filter(({ hidden }) => !hidden).map((tab) => ({ ...tab, items: tab.items.map(sampled) }));
  const visible = { ...plan, tabs };
  // The seed also drives Math.random, so fixed items are answered with the one that they will be graded with.
  const whole = new AnswerKey(plan, DEFAULT_SEED, toolchain);
  const fixed = await whole.complete.finally(() => whole.close());
  const generated = withOnly(
    visible,
    itemsIn(visible).filter((item) => "runs" in item),
  );
  const answered = [...fixed, ...(await answersOf(generated, EXAMPLE_SEED, toolchain, whole.answerer.contract))];
  const shown = new Set(itemsIn(visible));
  const own = answered.filter((each) => shown.has(each.item) && kindOf(each.item).publish(each).length > 0);
  const needed = await catchersOfMutants(plan, own, toolchain);
  const published = new Map(own.map((each) => [each.item, kindOf(each.item).publish(each, needed.get(each.item))]));

  // Lines are left out, because a gap in them would show where a hidden tab stands and how long it is.
  const recorded = tabs.map((tab): Tab => ({
    ...tab,
    line: 0,
    items: tab.items.flatMap((item) => published.get(item) ?? []),
  }));
  const { name, title, types, reveal, conventions, totalMs, files, beside, packages, hasDom } = plan;
  // The names tell a solution from the tests beside it.
  const tested = plan.tested && { ...plan.tested, samples: [] };
  return {
    plan: {
      name,
      title,
      file: name,
      types,
      reveal,
      conventions,
      totalMs,
      files,
      beside,
      packages,
      hasDom,
      tested,
      tabs: recorded,
    },
    examples: new Map(
      [...published].flatMap(([item, cases]) => ("runs" in item ? cases.map((each) => [each, item] as const) : [])),
    ),
    leftOut: tabs.flatMap((tab) =>
      tab.items
        .filter((item) => !published.has(item))
        .map((item) => ({ tab: tab.name, call: labelOf(item, language) })),
    ),
  };
}
