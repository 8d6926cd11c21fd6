import * as fc from "fast-check";
import { deriveSeed } from "../../base/seed.ts";
import type { Sequence } from "../../model/plan.ts";
import type { Service } from "../answering/formulas.ts";
import { Generator } from "../property/generator.ts";
import type { Trial } from "../property/probe.ts";
import { inputsOf, type Draw } from "./run.ts";

// What a sequence needs of the thread that runs the exercise's own code.

/** One step in so many gets zero, a bound or the empty collection. */
const EDGE_EVERY = 8;
/** One run in so many favours one step in its first half, so that a container gets to be full. */
const NARROW_EVERY = 3;

export const drawRuns: Service<{ item: Sequence; seed: number }, Draw[][]> = (evaluator, { item, seed }) => {
  const { runs, length, moves } = item;
  const generator = new Generator(inputsOf(item), evaluator, seed);
  const [trials, edges] = [generator.trials(), generator.edges()];
  const choices = fc.sample(fc.noBias(fc.nat(2 ** 20)), {
    seed: deriveSeed(seed, moves.map(({ shown }) => shown).join()),
    numRuns: trials.length,
  });
  const steps = moves.length - 1;
  return Array.from({ length: runs }, (_, run) => {
    const first = run * (length + 1);
    const favourite = (choices[first] ?? 0) % steps;
    return Array.from({ length: length + 1 }, (_, position): Draw => {
      const index = first + position;
      const choice = choices[index] ?? 0;
      const [pick, chance] = [choice % steps, Math.floor(choice / steps)];
      const isFavoured = run % NARROW_EVERY === NARROW_EVERY - 1 && position <= length / 2 && chance % 4 > 0;
      const atEdge = (chance >> 2) % EDGE_EVERY === 0 ? edges[(chance >> 5) % edges.length] : undefined;
      const { given, data, holdsCode, edge } = atEdge ?? (trials[index] as Trial);
      const move = position === 0 ? 0 : 1 + (isFavoured ? favourite : pick);
      const isRead = moves[move]?.code.reads.some((name) => Object.hasOwn(given, name));
      return isRead ? { move, index, given, data, holdsCode, edge } : { move, index, given: {} };
    });
  });
};
