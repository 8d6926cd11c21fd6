import type { Program } from "../../compile/program.ts";
import { EFFECTS, type Effect } from "../../model/code.ts";
import { codesOf, type Job } from "../protocol.ts";

/**
 * What the code of the current job could change or leave behind. It only lets the child skip clean-up: checking all shared
 * state after every case would take longer than most cases do.
 */
export class Reach {
  private readonly effects = new Set<Effect>();
  /** Loose code makes a global by forgetting a declaration, or a `new`. */
  private isLoose = false;

  /** Code whose effects are not known may have any. */
  set(program: Pick<Program, "effects" | "isLoose" | "assigns">, job: Job): void {
    this.effects.clear();
    this.isLoose = program.isLoose === true || program.assigns !== undefined;
    this.add((job.testing ?? job.clock ?? job.html !== undefined) ? undefined : program.effects);
    for (const code of codesOf(job)) {
      this.add(code.effects);
      this.isLoose ||= !code.strict;
    }
  }

  includes(effect: Effect): boolean {
    return this.effects.has(effect);
  }

  /** Whether the code can add or replace a global. */
  get includesGlobals(): boolean {
    return this.isLoose || [...this.effects].some((effect) => effect !== "outside");
  }

  private add(effects: readonly Effect[] = EFFECTS): void {
    for (const effect of effects) this.effects.add(effect);
  }
}
