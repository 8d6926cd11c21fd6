import { CacheEntry } from "../base/cache.ts";
import { inOrder } from "../base/in-order.ts";
import { Answerer } from "../items/answering/answerer.ts";
import { Contract } from "../items/answering/contract.ts";
import { inTab } from "../items/answering/secrets.ts";
import type { Answered } from "../items/kind.ts";
import { byKind, kindOf } from "../items/kinds.ts";
import { itemsIn, type Plan, type Tab } from "../model/plan.ts";
import type { Toolchain } from "../run/toolchain.ts";

/** Everything that a plan leaves to the reference and the generators. It is worked out once for all submissions. */
export class AnswerKey {
  readonly answerer: Answerer;
  /** In the order of the plan. */
  readonly tabs: Promise<Answered[][]>;
  /** All items. Both reject with an `InputError` if the exercise is at fault. */
  readonly complete: Promise<Answered[]>;

  /** `contract` is for a plan that is a part or a sample of another, which knows the reference better. */
  constructor(plan: Plan, seed: number, toolchain: Toolchain, contract?: Contract) {
    this.answerer = new Answerer(plan, seed, toolchain);
    const asksReference = plan.reference !== undefined && !plan.conventions;
    const isWorthKeeping =
      !plan.varies && (asksReference || itemsIn(plan).some((item) => kindOf(item).needs(item) !== "nothing"));
    const cached = isWorthKeeping
      ? new CacheEntry<unknown[][]>("answers", `${seed} ${JSON.stringify(plan)}`)
      : undefined;
    const known = cached?.read();
    if (!known && asksReference) toolchain.sandboxes.prestart(2);
    const answers = known ? Promise.resolve(known) : this.answer(cached);
    this.tabs = answers.then((all) => this.withProbes(all, contract));
    this.complete = this.tabs.then((tabs) => tabs.flat());
    this.complete.catch(() => undefined);
  }

  close(): void {
    this.answerer.close();
  }

  private async answer(cached: CacheEntry<unknown[][]> | undefined): Promise<unknown[][]> {
    const { answerer } = this;
    const answerTab = async ({ items }: Tab): Promise<unknown[]> =>
      (await inOrder(byKind(items, (item) => item).map(([kind, own]) => kind.answer(own, answerer)))).flat();
    const pending = answerer.plan.tabs.map((tab) => inTab(tab, answerTab(tab)));
    const answers = await inOrder(pending).finally(() => Promise.allSettled(pending));
    if (!answerer.hasVaried()) cached?.write(answers);
    return answers;
  }

  private withProbes(answers: unknown[][], contract: Contract | undefined): Promise<Answered[][]> {
    const { answerer } = this;
    const tabs = answerer.plan.tabs.map(({ items }, tab) =>
      items.map((item, index) => ({ item, answer: answers[tab]?.[index] })),
    );
    answerer.contract =
      contract ??
      new Contract(
        answerer.plan,
        tabs.flat().flatMap(({ item, answer }) => kindOf(item).steps(item, answer)),
      );
    const probed = async ({ item, answer }: Omit<Answered, "probes">): Promise<Answered> => {
      return { item, answer, probes: await kindOf(item).probes(item, answer, answerer) };
    };
    return inOrder(tabs.map((items) => inOrder(items.map(probed))));
  }
}

/** Asks a fresh process of the reference. */
export async function answersOf(
  plan: Plan,
  seed: number,
  toolchain: Toolchain,
  contract?: Contract,
): Promise<Answered[]> {
  const key = new AnswerKey(plan, seed, toolchain, contract);
  try {
    return await key.complete;
  } finally {
    key.close();
  }
}
