import type { Check } from "../../compare/step.ts";
import { itemsIn, type Formula, type Plan } from "../../model/plan.ts";
import type { Toolchain } from "../../run/toolchain.ts";
import { isCut } from "../../values/value.ts";
import type { applyCheck } from "./checks.ts";
import { Contract } from "./contract.ts";
import type { Formulas } from "./formulas.ts";
import { Reference } from "./reference.ts";

/** Loading an exercise's packages is no work of the submission's. */
const PACKAGES_MS = 5000;

export type CheckMaker = (formula: Formula, given?: Record<string, string>) => Check;

/** The exercise's own code, at one seed. Each part is started when an item first needs it. */
export class Answerer {
  /** Loading has to fit demo calls of any function. */
  readonly loadMs: number;
  /** Set once all items are answered. */
  contract: Contract;
  private readonly kept = new Map<unknown, unknown>();
  private started: Promise<Reference> | undefined;
  private ownFormulas: Formulas | undefined;
  private closed = false;

  constructor(
    readonly plan: Plan,
    readonly seed: number,
    readonly toolchain: Toolchain,
  ) {
    this.contract = new Contract(plan, []);
    const stepMs = itemsIn(plan).reduce((most, { options }) => Math.max(most, options.limits.timeMs), 0);
    this.loadMs = stepMs + (plan.packages ? PACKAGES_MS : 0);
  }

  reference(): Promise<Reference> {
    if (this.closed) return Promise.reject(new Error("the judge was closed"));
    return (this.started ??= Reference.start(this.plan, this.toolchain));
  }

  async formulas(): Promise<Formulas> {
    const { Formulas } = await import("./formulas.ts");
    if (this.closed) throw new Error("the judge was closed");
    return (this.ownFormulas ??= Formulas.start(this.plan, this.toolchain.compiler));
  }

  /** Whether the answers so far may be different tomorrow. */
  hasVaried(): boolean {
    return this.ownFormulas?.hasLookedOutside === true;
  }

  async checkMaker(): Promise<CheckMaker> {
    const formulas = await this.formulas();
    await this.once("formulas", () => formulas.ready());
    return (formula, given = {}) =>
      async (actual, expected) =>
        !isCut(actual) &&
        formulas.run<typeof applyCheck>({
          service: "applyCheck",
          input: { formula, given, actual, expected },
          what: "the check",
          line: formula.line,
        });
  }

  /** For what a kind works out once for all submissions. */
  once<Made>(key: unknown, make: () => Made): Made {
    if (!this.kept.has(key)) this.kept.set(key, make());
    return this.kept.get(key) as Made;
  }

  close(): void {
    this.closed = true;
    this.ownFormulas?.close();
    this.started?.then((reference) => reference.close()).catch(() => undefined);
  }
}
