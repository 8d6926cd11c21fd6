import { CacheEntry } from "../../base/cache.ts";
import { InputError } from "../../base/problem.ts";
import type { Check } from "../../compare/step.ts";
import type { Expected, Formula, Plan, Property, Tab } from "../../model/plan.ts";
import { Jobs, type Trial } from "../jobs.ts";
import { mayVary } from "../load.ts";
import type { Toolchain } from "../toolchain.ts";
import type { Formulas } from "./formulas.ts";
import type { Generator } from "./generator.ts";
import { answerCases, answerTrials, requireSoundness } from "./questions.ts";
import { Reference } from "./reference.ts";

export type Answer = Trial & { expected: Expected };

/** Plain JSON. */
export interface TabAnswers {
  /** By the index of the case, for those that ask the reference: what each step expects. */
  cases: Record<number, Expected[]>;
  /** For each property, the inputs that every submission gets. */
  properties: Answer[][];
}

export type CheckMaker = (formula: Formula, given?: Record<string, string>) => Check;

const MAX_REMEMBERED = 5000;

/** Everything that a plan leaves to the reference and the generators. It is worked out once for all submissions. */
export class AnswerKey {
  readonly jobs: Jobs;
  /** In the order of the plan. Later tabs are worked out while a submission runs the earlier ones. */
  readonly tabs: Promise<TabAnswers>[];
  /** Rejects with an `InputError` if the exercise is at fault. */
  readonly complete: Promise<TabAnswers[]>;
  private reference: Promise<Reference> | undefined;
  private formulas: Promise<Formulas> | undefined;
  private readonly generators = new Map<Property, Promise<Generator>>();
  private readonly remembered = new Map<string, Promise<Expected | undefined>>();
  private isSound: Promise<void> | undefined;
  private closed = false;

  constructor(
    private readonly plan: Plan,
    private readonly seed: number,
    private readonly toolchain: Toolchain,
  ) {
    this.jobs = new Jobs(plan, seed);
    const cached = this.cacheEntry();
    const known = cached?.read();
    if (!known && plan.tabs.some(needsReference)) toolchain.sandboxes.prestart(2);
    this.tabs = plan.tabs.map((tab, index) => (known?.[index] ? Promise.resolve(known[index]) : this.answerTab(tab)));
    this.complete = inOrder(this.tabs);
    this.complete.then((answers) => known ?? cached?.write(answers)).catch(() => undefined);
  }

  generator(property: Property): Promise<Generator> {
    let generator = this.generators.get(property);
    if (!generator) {
      generator = Promise.all([import("./generator.ts"), this.loadFormulas()]).then(
        ([{ Generator }, formulas]) => new Generator(property, formulas, this.seed),
      );
      this.generators.set(property, generator);
    }
    return generator;
  }

  async checkMaker(): Promise<CheckMaker> {
    const [{ checkFrom }, formulas] = await Promise.all([import("./checks.ts"), this.loadFormulas()]);
    return (formula, given) => checkFrom(formulas, formula, given);
  }

  /**
   * What one more trial should give on a fresh module, judged on the same channels as `like`. Undefined if the
   * exercise cannot tell, which rules the trial out as a counterexample.
   */
  async expectedOf(property: Property, trial: Trial, like: Expected): Promise<Expected | undefined> {
    const key = JSON.stringify([
      property.line,
      property.call?.shown,
      property.law,
      trial.given,
      trial.files,
      trial.stdin,
      trial.args,
    ]);
    let answer = this.remembered.get(key);
    if (!answer) {
      if (this.remembered.size >= MAX_REMEMBERED) this.remembered.clear();
      answer = this.expectations(property, [trial]).then(
        ([expected]) => expected,
        (error: unknown) => (error instanceof InputError ? undefined : Promise.reject(error)),
      );
      this.remembered.set(key, answer);
    }
    const expected = await answer;
    return expected && like.stdout === undefined ? { ...expected, stdout: undefined } : expected;
  }

  close(): void {
    this.closed = true;
    this.reference?.then((reference) => reference.close()).catch(() => undefined);
  }

  private cacheEntry(): CacheEntry<TabAnswers[]> | undefined {
    const { plan } = this;
    if (!plan.tabs.some((tab) => tab.properties.length > 0 || needsReference(tab))) return undefined;
    const content = JSON.stringify(plan);
    const readsTheDisk = /["'](node:)?(fs|child_process)\b/.test(plan.support?.files[plan.support.entry] ?? "");
    return mayVary(content) || readsTheDisk ? undefined : new CacheEntry("answers", `${this.seed} ${content}`);
  }

  private async answerTab(tab: Tab): Promise<TabAnswers> {
    const asking = tab.cases.filter(({ steps }) => steps.some(({ ask }) => ask));
    const [expectations, ...properties] = await inOrder<Expected[][] | Answer[]>([
      asking.length > 0
        ? this.startReference().then((reference) => answerCases(reference, this.jobs, asking))
        : Promise.resolve([]),
      ...tab.properties.map((property) => this.answerProperty(property)),
    ]);
    const byCase = new Map(asking.map((item, index) => [item, (expectations as Expected[][])[index] as Expected[]]));
    const cases = Object.fromEntries(
      tab.cases.flatMap((item, index) => (byCase.has(item) ? [[index, byCase.get(item) as Expected[]]] : [])),
    );
    const answers = { cases, properties: properties as Answer[][] };
    const throws =
      asking.some((item) => byCase.get(item)?.some(({ exception }, step) => exception && item.steps[step]?.ask)) ||
      answers.properties.flat().some(({ expected }) => expected.exception ?? expected.exit);
    if (throws)
      await (this.isSound ??= this.startReference().then((reference) =>
        requireSoundness(
          reference,
          this.jobs,
          this.plan.tabs.flatMap((each) => each.cases),
        ),
      ));
    return answers;
  }

  private async answerProperty(property: Property): Promise<Answer[]> {
    const trials = (await this.generator(property)).trials();
    const expectations = await this.expectations(property, trials);
    // Output only counts where the reference has some; elsewhere it is a student's debugging.
    const prints = !property.call || expectations.some(({ stdout }) => stdout);
    return trials.map((trial, index) => ({
      ...trial,
      expected: { ...expectations[index], ...(!prints && { stdout: undefined }) },
    }));
  }

  private async expectations(property: Property, trials: readonly Trial[]): Promise<Expected[]> {
    if (property.law) return (await this.generator(property)).laws(property.law, trials);
    if (property.options.check && !this.plan.reference) return trials.map(() => ({}));
    return answerTrials(await this.startReference(), this.jobs, property, trials);
  }

  private startReference(): Promise<Reference> {
    if (this.closed) return Promise.reject(new Error("the judge was closed"));
    return (this.reference ??= Reference.start(this.plan, this.toolchain));
  }

  private loadFormulas(): Promise<Formulas> {
    return (this.formulas ??= import("./formulas.ts").then(({ Formulas }) =>
      Formulas.load(this.plan, this.toolchain.compiler),
    ));
  }
}

function needsReference({ cases, properties }: Tab): boolean {
  return properties.some(({ law }) => !law) || cases.some(({ steps }) => steps.some(({ ask }) => ask));
}

/** Like `Promise.all`, but it fails with the first fault in the spec, not the first in time. */
async function inOrder<T>(promises: Promise<T>[]): Promise<T[]> {
  for (const promise of promises) promise.catch(() => undefined);
  const results: T[] = [];
  for (const promise of promises) results.push(await promise);
  return results;
}
