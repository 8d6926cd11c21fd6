import { EFFECTS, type Effect } from "../../model/code.ts";

/**
 * What the code seen so far could change or leave behind. It only lets the child skip clean-up: checking all shared
 * state after every case would take longer than most cases do.
 */
export class Reach {
  private readonly effects = new Set<Effect>();

  note(effects: readonly Effect[] = EFFECTS): void {
    for (const effect of effects) this.effects.add(effect);
  }

  includes(effect: Effect): boolean {
    return this.effects.has(effect);
  }
}
