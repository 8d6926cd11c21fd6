import type { Sources } from "../../base/sources.ts";
import type { Program } from "../../compile/program.ts";
import type { AnswerKey } from "../../grade/answer-key.ts";
import { compileIn, compileOwn, pathOf } from "../../items/answering/exercise-code.ts";
import { type Probe } from "../../items/running/probe.ts";
import { Budget } from "../../run/account.ts";
import { modulesOf } from "../../source/module.ts";
import { mutantsOf, type Mutant } from "../../source/mutants/mutants.ts";
import { Reach } from "../../source/mutants/reach.ts";
import { sideBySide, type Bench } from "../verify/bench.ts";
import { isExerciseFault } from "../verify/findings.ts";
import { CallFinder } from "./never-called.ts";
import { GeneratorSearch } from "./search/generators.ts";
import { SequenceSearch } from "./search/sequences.ts";
import { suggest, type Lab, type Suggestion } from "./search/suggestion.ts";
import { VariationSearch } from "./search/variations.ts";
import { reaches, timed, withSubject, type TimedProbe } from "./trial.ts";

const MAX_MUTANTS = 1000;

export type Survivor = Pick<Mutant, "file" | "line" | "column" | "operator" | "original" | "mutated"> &
  Partial<Suggestion> & { /** The one around it that no item calls. */ function?: string };

export interface Strength {
  /** The percentage of all mutants that is caught, rounded down to one decimal. */
  strength: number;
  mutants: number;
  caughtByCases: number;
  /** Of those that pass every case. */
  caughtByProperties: number;
  /** Each has an input on which it differs from the reference. */
  survivors: Survivor[];
  neverCalled: Survivor[];
  possiblyEquivalent: Survivor[];
}

interface Tried {
  mutant: Mutant;
  program: Program;
  caughtBy: "case" | "property" | undefined;
}

/** Puts one bug at a time in a reference that passes, and counts those that the exercise catches. */
export async function measureStrength(bench: Bench, key: AnswerKey): Promise<Strength> {
  const { plan, toolchain } = bench;
  const sources = plan.reference as Sources;
  const { program } = await compileOwn(plan, sources, toolchain.compiler);
  const modules = modulesOf(sources);
  const reach = new Reach(modules, sources.entry);
  const isProperty = ({ item }: TimedProbe): number => Number("runs" in item);
  // Cases come first, so that a property gets credit only for what it adds.
  const probes = (
    await timed(
      bench,
      program,
      (await key.complete).flatMap((each) => each.probes),
    )
  ).sort((a, b) => isProperty(a) - isProperty(b) || a.referenceMs - b.referenceMs);
  const results = await sideBySide(
    chosen(bench, mutantsOf(modules)),
    (mutant) =>
      tryMutant(
        bench,
        mutant,
        probes.filter(({ job }) => reaches(reach, job, mutant)).map(({ asGraded }) => asGraded),
      ),
    (part) => bench.report("mutants", 0.8 * part),
  );
  const tried = results.filter((result) => result !== undefined);

  const lab: Lab = { bench, key, reference: program, modules, reach, probes };
  const uncaught = await examine(
    lab,
    tried.filter(({ caughtBy }) => !caughtBy),
  );
  const caughtByCases = tried.filter(({ caughtBy }) => caughtBy === "case").length;
  const caughtByProperties = tried.filter(({ caughtBy }) => caughtBy === "property").length;
  const caught = caughtByCases + caughtByProperties;
  const strength = tried.length === 0 ? 100 : Math.floor((1000 * caught) / tried.length) / 10;
  return { strength, mutants: tried.length, caughtByCases, caughtByProperties, ...uncaught };
}

function chosen({ plan, findings }: Bench, all: Mutant[]): Mutant[] {
  if (all.length <= MAX_MUTANTS) return all;
  findings.note({ file: plan.file, message: `of ${all.length} mutants, ${MAX_MUTANTS} were tried, evenly spread` });
  return Array.from(
    { length: MAX_MUTANTS },
    (_, index) => all[Math.floor((index * all.length) / MAX_MUTANTS)] as Mutant,
  );
}

/** Undefined for a mutant that does not compile, which is no bug that anyone could miss. */
async function tryMutant(bench: Bench, mutant: Mutant, probes: readonly Probe[]): Promise<Tried | undefined> {
  const { plan, toolchain, findings } = bench;
  const { entry, files } = plan.reference as Sources;
  const request = {
    entries: [entry],
    files: { ...files, [mutant.file]: mutant.source() },
    conventions: plan.conventions,
  };
  const compiled = await compileIn(plan, request, toolchain.compiler);
  if ("kind" in compiled) return undefined;
  const { program } = compiled;
  toolchain.sandboxes.prestart();
  const budget = new Budget(plan.totalMs);
  return withSubject(bench, program, async (subject) => {
    for (const caughtBy of ["case", "property"] as const) {
      try {
        const own = probes.filter(({ item }) => "runs" in item === (caughtBy === "property"));
        if ((await subject.firstFailure(own, { budget })) || budget.isSpent) return { mutant, program, caughtBy };
      } catch (error) {
        if (!isExerciseFault(error)) throw error;
        const detail = `It does so when ${pathOf(plan, mutant.file)}:${mutant.line} reads ${mutant.mutated}`;
        const remedy = "A student with this bug would get no report. Let the check give false for such a result.";
        for (const problem of error.problems) findings.warning({ ...problem, detail, remedy });
        return { mutant, program, caughtBy };
      }
    }
    return { mutant, program, caughtBy: undefined };
  });
}

async function examine(
  lab: Lab,
  uncaught: Tried[],
): Promise<Pick<Strength, "survivors" | "neverCalled" | "possiblyEquivalent">> {
  const { bench } = lab;
  const generators = new GeneratorSearch(lab);
  const sequences = new SequenceSearch(lab);
  const variations = new VariationSearch(lab);
  const calls = new CallFinder(lab);
  const examineOne = ({ mutant, program }: Tried): Promise<Survivor> =>
    withSubject(bench, program, async (subject) => {
      const witness =
        (await generators.find(mutant, subject)) ??
        (await sequences.find(mutant, subject)) ??
        (await variations.find(mutant, subject));
      const { line, column, operator, original, mutated } = mutant;
      const suggestion = witness && (await suggest(lab, witness, subject));
      const uncalled = suggestion?.input ? undefined : await calls.uncalledAround(mutant);
      return {
        file: pathOf(bench.plan, mutant.file),
        line,
        column,
        operator,
        original,
        mutated,
        ...suggestion,
        function: uncalled,
      };
    });
  try {
    const all = await sideBySide(uncaught, examineOne, (part) => bench.report("survivors", 0.8 + 0.2 * part));
    return {
      survivors: all.filter(({ input }) => input),
      neverCalled: all.filter((each) => each.function),
      possiblyEquivalent: all.filter((each) => !each.input && !each.function),
    };
  } finally {
    generators.close();
    sequences.close();
    variations.close();
  }
}
