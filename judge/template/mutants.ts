import type { Node } from "@oxc-project/types";
import { compileOwn } from "../items/answering/exercise-code.ts";
import type { Answered } from "../items/kind.ts";
import { Instrumented, type Patch } from "../locate/instrumented.ts";
import { Lab } from "../locate/lab.ts";
import { newTrial, survey, upTo, type Check, type Trial } from "../locate/survey.ts";
import type { Item, Plan } from "../model/plan.ts";
import { Budget } from "../run/account.ts";
import type { Toolchain } from "../run/toolchain.ts";
import { changesOf } from "../source/mutants/operators.ts";

/** In the lab's own count, about 20 s. */
const MAX_WORK = 20_000_000;
const MAX_MUTANTS = 1000;

interface Mutant {
  site: number;
  patch: Patch;
}

/**
 * For each small bug in the reference that the fixed items let through: the steps of the first generated item that
 * catch it.
 */
export async function catchersOfMutants(
  plan: Plan,
  answered: readonly Answered[],
  toolchain: Toolchain,
): Promise<Map<Item, number[][]>> {
  const catchers = new Map<Item, number[][]>();
  const { reference } = plan;
  if (!reference || !answered.some(({ item }) => "runs" in item)) return catchers;
  const code = Instrumented.of(await compileOwn(plan, reference, toolchain.compiler), Object.keys(reference.files));
  if (!code) return catchers;
  const lab = new Lab(code, plan, toolchain.sandboxes, new Budget(Infinity));
  try {
    let mutants = mutantsOf(code).slice(0, MAX_MUTANTS);
    for (const { item, probes } of answered.toSorted((a, b) => Number("runs" in a.item) - Number("runs" in b.item))) {
      if (mutants.length === 0 || lab.work > MAX_WORK) break;
      const trials = probes.map((probe) => newTrial(probe, 0, Infinity, true));
      await survey(lab, trials, {}, []);
      const caught = await stepsThatCatch(lab, trials, mutants);
      catchers.set(item, [...caught.values()]);
      mutants = mutants.filter((mutant) => !caught.has(mutant));
    }
  } finally {
    lab.close();
  }
  return catchers;
}

function mutantsOf(code: Instrumented): Mutant[] {
  return [...code.outlines].flatMap(([file, outline]) =>
    outline.nodes.flatMap((node) => {
      const site = code.siteOf(file, node)?.id ?? -1;
      const changes = changesOf(node as Node, outline.parentOf(node) as Node | undefined, outline.text);
      return changes.map(({ start, end, text }) => ({
        site,
        patch: code.translate({ [file]: [{ start, end, text }] }),
      }));
    }),
  );
}

async function stepsThatCatch(
  lab: Lab,
  trials: readonly Trial[],
  mutants: readonly Mutant[],
): Promise<Map<Mutant, number[]>> {
  const caught = new Map<Mutant, number[]>();
  for (const mutant of mutants) {
    const own = lab.work > MAX_WORK ? [] : trials.filter(({ sites }) => sites.has(mutant.site));
    const found = await lab.run(own.map(({ checks }) => upTo(checks.at(-1) as Check, mutant.patch, false)));
    const steps = own.flatMap(({ checks, probe }, at) => {
      const { loading, steps: readings = [] } = found[at] ?? {};
      const fails = ({ passes, index }: Check): boolean => passes && (readings[index] ?? loading)?.passes === false;
      return checks.filter(fails).map(({ index }) => probe.firstStep + index);
    });
    if (steps.length > 0) caught.set(mutant, steps);
  }
  return caught;
}
