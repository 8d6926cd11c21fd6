import { deriveSeed } from "../base/seed.ts";
import type { Program } from "../compile/program.ts";
import type { Case, Plan, Property, Step } from "../model/plan.ts";
import type { Code } from "../model/code.ts";
import type { Call, Job, Setup } from "../run/protocol.ts";

/** One generated input of a property. */
export interface Trial {
  /** The source of each value. */
  given: Record<string, string>;
  files: Record<string, string>;
  stdin: string;
  args: string[];
}

/** Turns parts of a plan into jobs, the same for the reference and for a submission. */
export class Jobs {
  private readonly loadMs: number;
  private readonly made = new WeakMap<object, Job[]>();
  /** Every name that the exercise takes from a submission. */
  readonly wanted: string[];
  /** Whether any step runs a submission as a program. */
  readonly runsProgram: boolean;

  constructor(
    plan: Plan,
    private readonly seed: number,
  ) {
    const items = plan.tabs.flatMap((tab) => [...tab.cases, ...tab.properties]);
    this.loadMs = items.reduce((most, { options }) => Math.max(most, options.limits.timeMs), 0);
    const codes = items.flatMap((item) => ("steps" in item ? item.steps.map(({ code }) => code) : [item.call?.code]));
    this.runsProgram = codes.includes(undefined);
    this.wanted = [...new Set(codes.flatMap((code) => code?.needs ?? []))];
  }

  forCase(item: Case, steps: readonly Step[] = item.steps): Job {
    return steps === item.steps
      ? (this.remembered(item, () => [this.forSteps(item, steps)])[0] as Job)
      : this.forSteps(item, steps);
  }

  private remembered(source: object, make: () => Job[]): Job[] {
    const jobs = this.made.get(source) ?? make();
    this.made.set(source, jobs);
    return jobs;
  }

  private forSteps(item: Case, steps: readonly Step[]): Job {
    const { limits, pure } = item.options;
    const program = steps[0]?.code ? undefined : steps[0];
    const calls = steps.flatMap((step): Call[] => (step.code ? [{ code: step.code, collect: filesOf(step) }] : []));
    // From what the case does, not from where it stands, so that editing a spec leaves the other cases alone.
    const seed = deriveSeed(
      this.seed,
      `${item.steps.map(({ shown }) => shown).join()}${item.args.join()}${item.stdin.slice(0, 1000)}`,
    );
    const { files, stdin, args, before, after } = item;
    const loadMs = program ? limits.timeMs : this.loadMs;
    return {
      asProgram: program !== undefined,
      limits,
      loadMs,
      seed,
      files,
      stdin,
      args,
      collect: program && filesOf(program),
      watch: pure,
      before,
      calls,
      after,
    };
  }

  /** One job for all trials where they can share a module, which shows state that is kept; otherwise one each. */
  forTrials(property: Property, trials: readonly Trial[]): Job[] {
    return this.remembered(trials, () =>
      sharesModule(property)
        ? [this.forSequence(property, trials)]
        : trials.map((trial) => this.forSequence(property, [trial])),
    );
  }

  /** Trials on one module, with the files and the input of the last. */
  forSequence({ call, options, writes }: Property, trials: readonly Trial[]): Job {
    const { files, stdin, args } = trials.at(-1) as Trial;
    const { limits, pure } = options;
    const collect = writes.length > 0 ? writes : undefined;
    const seedOf = (text: string): number => deriveSeed(this.seed, text.slice(0, 1000));
    const callWith = (code: Code): Call[] =>
      trials.map(({ given }, index) => ({
        code: index === 0 ? code : undefined,
        given,
        seed: seedOf(Object.values(given).join()),
        collect,
      }));
    const loadMs = call ? this.loadMs : limits.timeMs;
    const seed = seedOf(stdin + args.join());
    return {
      asProgram: !call,
      limits,
      loadMs,
      seed,
      files,
      stdin,
      args,
      collect: call ? undefined : collect,
      watch: pure,
      calls: call ? callWith(call.code) : [],
    };
  }
}

/** What a child needs before its first job. */
export function setupOf({ files, conventions }: Plan, program: Program): Setup {
  return { program, files, conventions };
}

export function sharesModule({ call, files, stdin, args, writes }: Property): boolean {
  return call !== undefined && !stdin && !args && writes.length === 0 && Object.keys(files).length === 0;
}

/** Which trial an outcome of `forTrials` belongs to. Loading belongs to the first trial of its job. */
export function trialAt(property: Property, job: number, step: number): number {
  return sharesModule(property) ? Math.max(step - 1, 0) : job;
}

function filesOf({ expected, ask }: Step): string[] | undefined {
  const names = [...Object.keys(expected.files ?? {}), ...(ask?.files ?? [])];
  return names.length > 0 ? names : undefined;
}
