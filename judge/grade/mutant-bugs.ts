import { groupBy } from "../base/group-by.ts";
import { InputError } from "../base/problem.ts";
import type { Program } from "../compile/program.ts";
import { Answerer } from "../items/answering/answerer.ts";
import { compileIn, compileOwn } from "../items/answering/exercise-code.ts";
import { compileSolution } from "../items/bugs/answer.ts";
import { drawnCases } from "../items/bugs/drawn.ts";
import { bugName } from "../items/bugs/plan.ts";
import { caseJob } from "../items/case/probe.ts";
import { kindOf } from "../items/kinds.ts";
import { passes, runProbes, type Observation, type Probe } from "../items/running/probe.ts";
import { itemsIn, withOnly, type Bug, type Case, type Plan, type Tab } from "../model/plan.ts";
import { setupOf } from "../run/protocol.ts";
import { Budget } from "../run/account.ts";
import { Runner } from "../run/runner.ts";
import { Toolchain } from "../run/toolchain.ts";
import { modulesOf } from "../source/module.ts";
import { mutantsOf, type Mutant } from "../source/mutants/mutants.ts";
import { answersOf } from "./answer-key.ts";

const MAX_BUGS = 10;
const MAX_TRIED = 40;
const SEED = 1;

type Found = Pick<Bug, "solution" | "clue">;

/** Puts a few mutants of the reference in the place of `bugs: mutants`. Each fails a call that right solutions pass. */
export async function withMutants(plan: Plan, open: Bug): Promise<Plan> {
  const toolchain = new Toolchain();
  const found = await new Search(plan as Required<Plan>, open, toolchain).run().finally(() => toolchain.close());
  if (found.length === 0) {
    const remedy = "Give its parameters types, add cases that call it, or name a folder of wrong solutions.";
    throw new InputError({
      file: plan.file,
      line: open.line,
      message: "no mutant was found to differ from the reference",
      remedy,
    });
  }
  const tabs = plan.tabs.map((tab) => ({
    ...tab,
    items: tab.items.flatMap((item) =>
      item.kind === "bug" && !item.solution
        ? found.map((bug, index) => ({ ...item, ...bug, name: bugName(index) }))
        : item,
    ),
  }));
  return { ...plan, tabs };
}

class Search {
  constructor(
    private readonly plan: Required<Plan>,
    private readonly open: Bug,
    private readonly toolchain: Toolchain,
  ) {}

  async run(): Promise<Found[]> {
    const { plan, toolchain } = this;
    const { entry, files } = plan.reference;
    const probes = await this.fairProbes();
    const found = new Map<string, Found & { offset: number }>();
    for (const mutant of inTurns(mutantsOf(modulesOf(plan.reference))).slice(0, MAX_TRIED)) {
      const own = { ...files, [mutant.file]: mutant.source() };
      const compiled = await compileIn(plan, { entries: [entry], files: own }, toolchain.compiler);
      const failures = "kind" in compiled ? [] : await this.failuresOf(compiled.program, probes);
      // One that hangs would cost every student the time limit, and one that cannot load is caught by any test.
      if (failures.some(({ kind, outcome }) => kind === "loading" || outcome.ending.kind === "stopped")) continue;
      // A statement seldom promises the text of an error.
      const [first] = failures.filter(
        (seen) => seen.kind === "step" && !(seen.standard.expected.exception && seen.outcome.ending.kind === "threw"),
      );
      const behaviour = failures
        .map(({ probe, step, outcome }) => [probes.indexOf(probe), step, outcome.ending.kind].join())
        .join(" ");
      if (!first || found.has(behaviour)) continue;
      const within = first.probe.job.calls
        .flatMap(({ code }) => code?.needs ?? [])
        .filter((name) => plan.tested.names.includes(name));
      const clue = new Set(within).size === 1 && plan.tested.names.length > 1 ? { within: within[0] ?? "" } : undefined;
      found.set(behaviour, {
        solution: { path: `${mutant.file}:${mutant.line}`, files: own },
        clue,
        offset: mutant.offset,
      });
      if (found.size === MAX_BUGS) break;
    }
    return [...found.values()].sort((a, b) => a.offset - b.offset).map(({ solution, clue }) => ({ solution, clue }));
  }

  /** The exercise's own calls if it has any, and without those on which right solutions disagree. */
  private async fairProbes(): Promise<Probe[]> {
    const { plan, toolchain } = this;
    const calling = itemsIn(plan).filter((item) => kindOf(item).codeOf(item).some(Boolean));
    const asked = calling.length > 0 ? withOnly(plan, calling) : this.planOf(await this.answerable());
    const probes = (await answersOf(asked, SEED, toolchain)).flatMap((each) => each.probes);
    const right = [(await compileOwn(plan, plan.reference, toolchain.compiler)).program];
    for (const sample of plan.tested.samples) right.push(await compileSolution(plan, sample, toolchain.compiler));
    const failed = new Set<Probe>();
    for (const program of right) for (const { probe } of await this.failuresOf(program, probes)) failed.add(probe);
    return probes.filter((probe) => !failed.has(probe));
  }

  /** Drawn cases, each up to the first step to which the reference has no answer of its own making. */
  private async answerable(): Promise<Case[]> {
    const cases = drawnCases(this.plan, this.open.line, { ...this.open.options, check: undefined });
    const answerer = new Answerer(this.planOf(cases), SEED, this.toolchain);
    const kept: Case[] = [];
    try {
      const reference = await answerer.reference();
      for (const item of cases) {
        const [trace] = await reference.run([caseJob(answerer, item)]);
        const end = item.steps.findIndex(
          (_, index) =>
            !reference.answers(trace?.steps[index]) ||
            (index === 0 && item.steps.length > 1 && trace?.steps[0]?.ending.kind === "threw"),
        );
        if (end !== 0) kept.push({ ...item, steps: item.steps.slice(0, end < 0 ? undefined : end) });
      }
    } finally {
      answerer.close();
    }
    return kept;
  }

  private planOf(items: Case[]): Plan {
    return { ...this.plan, tabs: [{ ...(this.plan.tabs[0] as Tab), hidden: false, items }] };
  }

  private async failuresOf(program: Program, probes: readonly Probe[]): Promise<Observation[]> {
    const runner = new Runner(this.toolchain.sandboxes, setupOf(this.plan, program));
    const failures: Observation[] = [];
    this.toolchain.sandboxes.prestart();
    await runProbes(runner, probes, new Budget(Infinity), (seen) => void (passes(seen) || failures.push(seen))).finally(
      () => runner.close(),
    );
    return failures;
  }
}

/** One from each line, and then the next from each, so that the first few cover the whole reference. */
function inTurns(mutants: readonly Mutant[]): Mutant[] {
  const lines = [...groupBy(mutants, ({ file, line }) => `${file}:${line}`).values()];
  const stride = Math.ceil(lines.length / MAX_BUGS);
  const ranked = lines.flatMap((own, line) =>
    own.map((mutant, turn) => ({ mutant, rank: turn * stride + (line % stride) })),
  );
  return ranked.sort((a, b) => a.rank - b.rank).map(({ mutant }) => mutant);
}
