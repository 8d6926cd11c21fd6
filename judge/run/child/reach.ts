import { EFFECTS, type Effect } from "../../model/code.ts";

/**
 * What the code of the current job could change or leave behind. It only lets the child skip clean-up: checking all shared
 * state after every case would take longer than most cases do.
 */
export class Reach {
  private effects: readonly Effect[] = [];

  /** Code whose effects are not known may have any. */
  set(all: (readonly Effect[] | undefined)[]): void {
    this.effects = all.flatMap((own) => own ?? EFFECTS);
  }

  includes(effect: Effect): boolean {
    return this.effects.includes(effect);
  }
}
