import { CacheEntry } from "../base/cache.ts";
import { inOrder } from "../base/in-order.ts";
import { Answerer } from "../items/answering/answerer.ts";
import type { Answered } from "../items/kind.ts";
import { byKind, kindOf } from "../items/kinds.ts";
import { itemsIn, type Plan, type Tab } from "../model/plan.ts";
import type { Toolchain } from "../run/toolchain.ts";

/** Everything that a plan leaves to the reference and the generators. It is worked out once for all submissions. */
export class AnswerKey {
  readonly answerer: Answerer;
  /** In the order of the plan. Later tabs are worked out while a submission runs the earlier ones. */
  readonly tabs: Promise<Answered[]>[];
  /** All items. Rejects with an `InputError` if the exercise is at fault. */
  readonly complete: Promise<Answered[]>;

  constructor(plan: Plan, seed: number, toolchain: Toolchain) {
    this.answerer = new Answerer(plan, seed, toolchain);
    const needs = new Set(itemsIn(plan).map((item) => kindOf(item).needs(item)));
    const isWorthKeeping = !plan.varies && (needs.has("reference") || needs.has("formulas"));
    const cached = isWorthKeeping
      ? new CacheEntry<unknown[][]>("answers", `${seed} ${JSON.stringify(plan)}`)
      : undefined;
    const known = cached?.read();
    if (!known && needs.has("reference")) toolchain.sandboxes.prestart(2);
    this.tabs = plan.tabs.map((tab, index) => this.answerTab(tab, known?.[index]));
    const all = inOrder(this.tabs);
    this.complete = all.then(async (tabs) => {
      if (!known && !(await this.answerer.hasVaried()))
        cached?.write(tabs.map((items) => items.map(({ answer }) => answer)));
      return tabs.flat();
    });
    this.complete.catch(() => undefined);
  }

  close(): void {
    this.answerer.close();
  }

  private async answerTab({ items }: Tab, known: unknown[] | undefined): Promise<Answered[]> {
    const { answerer } = this;
    const answers =
      known ?? (await inOrder(byKind(items, (item) => item).map(([kind, own]) => kind.answer(own, answerer)))).flat();
    return inOrder(
      items.map(async (item, index) => {
        const answer = answers[index];
        return { item, answer, probes: await kindOf(item).probes(item, answer, answerer) };
      }),
    );
  }
}

/** Asks a fresh process of the reference. */
export async function answersOf(plan: Plan, seed: number, toolchain: Toolchain): Promise<Answered[]> {
  const key = new AnswerKey(plan, seed, toolchain);
  try {
    return await key.complete;
  } finally {
    await Promise.allSettled(key.tabs);
    key.close();
  }
}
