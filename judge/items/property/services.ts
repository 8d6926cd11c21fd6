import type { Expected, Formula, Property } from "../../model/plan.ts";
import type { Service } from "../answering/formulas.ts";
import { Generator } from "./generator.ts";
import type { Trial } from "./probe.ts";

// What a property needs of the thread that runs the exercise's own code.

interface Seeded {
  property: Property;
  seed: number;
}

export const drawTrials: Service<Seeded, { drawn: Trial[]; edges: Trial[] }> = (evaluator, { property, seed }) => {
  const generator = new Generator(property, evaluator, seed);
  return { drawn: generator.trials(), edges: generator.edges() };
};

export const applyLaw: Service<Seeded & { law: Formula; trials: readonly Trial[] }, Expected[]> = (
  evaluator,
  { property, seed, law, trials },
) => new Generator(property, evaluator, seed).laws(law, trials);

export const shrinkTrial: Service<
  Seeded & { index: number; edge: number | undefined },
  void,
  Trial,
  boolean | undefined
> = (evaluator, { property, seed, index, edge }, fails) =>
  new Generator(property, evaluator, seed).shrink(index, edge, fails);
