import type { Language, Localised } from "../base/language.ts";
import { AnswerKey, answersOf } from "../grade/answer-key.ts";
import { DEFAULT_SEED } from "../grade/grader.ts";
import { kindOf, labelOf } from "../items/kinds.ts";
import { itemsIn, withOnly, type Item, type Plan, type Tab } from "../model/plan.ts";
import type { Toolchain } from "../run/toolchain.ts";

const CANDIDATES = 20;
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
  const sampled = (item: Item): Item => ("runs" in item ? { ...item, runs: CANDIDATES } : item);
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
  const published = new Map(
    answered.flatMap((each) => (shown.has(each.item) ? [[each.item, kindOf(each.item).publish(each)] as const] : [])),
  );

  // Lines are left out, because a gap in them would show where a hidden tab stands and how long it is.
  const recorded = tabs.map((tab): Tab => ({
    ...tab,
    line: 0,
    items: tab.items.flatMap((item) => published.get(item) ?? []),
  }));
  const { name, title, types, reveal, conventions, totalMs, files } = plan;
  return {
    plan: { name, title, file: name, types, reveal, conventions, totalMs, files, tabs: recorded },
    examples: new Map(
      [...published].flatMap(([item, cases]) => ("runs" in item ? cases.map((each) => [each, item] as const) : [])),
    ),
    leftOut: tabs.flatMap((tab) =>
      tab.items
        .filter((item) => published.get(item)?.length === 0)
        .map((item) => ({ tab: tab.name, call: labelOf(item, language) })),
    ),
  };
}
