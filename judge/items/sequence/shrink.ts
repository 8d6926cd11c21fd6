import { InputError } from "../../base/problem.ts";
import type { Sequence } from "../../model/plan.ts";
import type { Answerer } from "../answering/answerer.ts";
import { shrinkFrom } from "../property/answer.ts";
import { answerRuns } from "./answer.ts";
import { inputsOf, type Draw, type Run } from "./run.ts";

/** A count, not a time, so that a busy machine finds the same sequence. */
const MAX_CANDIDATES = 600;
const MAX_ROUNDS = 3;

/** The position of the first step that fails; null if none does, and undefined to end the search. */
export type Attempt = (run: Run) => Promise<number | null | undefined>;

export function upTo({ draws, answers }: Run, position: number): Run {
  return { draws: draws.slice(0, position + 1), answers: answers.slice(0, position + 1) };
}

/** Makes a run that fails at its last step shorter, and its values smaller, always by running it again. */
export class RunShrinker {
  private left = MAX_CANDIDATES;

  constructor(
    private readonly answerer: Answerer,
    private readonly item: Sequence,
    private best: Run,
    private readonly attempt: Attempt,
  ) {}

  async shrink(): Promise<Run> {
    for (let round = 0, before = ""; round < MAX_ROUNDS && before !== JSON.stringify(this.best.draws); round++) {
      before = JSON.stringify(this.best.draws);
      await this.dropSteps();
      await this.lowerValues();
    }
    return this.best;
  }

  private async dropSteps(): Promise<void> {
    for (let size = Math.max(1, (this.best.draws.length - 2) >> 1); size >= 1; size = size > 2 ? size >> 1 : size - 1)
      for (let from = 1; from + size < this.best.draws.length;)
        if (!(await this.keeps(this.best.draws.toSpliced(from, size)))) from++;
  }

  /** Steps with the same values change together first, as in `put(7)` and `get(7)`. */
  private async lowerValues(): Promise<void> {
    const { answerer, item } = this;
    const usedBy = ({ move, given }: Draw): string[] =>
      (item.moves[move]?.code.reads ?? []).filter((name) => Object.hasOwn(given, name));
    const wasTried = new Set<number>();
    for (
      let draw;
      this.left > 0 && (draw = this.best.draws.find((each) => !wasTried.has(each.index) && usedBy(each).length > 0));
    ) {
      const { index } = draw;
      wasTried.add(index);
      await shrinkFrom(answerer, inputsOf(item), index, draw, async ({ given, data, holdsCode }) => {
        const own = this.best.draws.find((each) => each.index === index);
        if (!own || this.left <= 0) return undefined;
        const changed = usedBy(own).filter((name) => own.given[name] !== given[name]);
        if (changed.length === 0) return true;
        const isAlike = (other: Draw): boolean =>
          other !== own &&
          changed.some((name) => usedBy(other).includes(name) && other.given[name] === own.given[name]);
        const alone = this.best.draws.map((each) => (each === own ? { ...own, given, data, holdsCode } : each));
        const follow = (other: Draw): Draw => {
          const same = changed
            .filter((name) => other.given[name] === own.given[name])
            .map((name) => [name, given[name] ?? ""]);
          return { ...other, given: { ...other.given, ...Object.fromEntries(same) }, data: undefined };
        };
        const grows = changed.some((name) => (given[name]?.length ?? 0) > (own.given[name]?.length ?? 0));
        if (grows) return true;
        // Values that depend on one another cannot be mixed.
        const mayMix = item.given.every(
          ({ names, arbitrary }) => names.length === 1 && !arbitrary.uses.some((name) => Object.hasOwn(given, name)),
        );
        const together =
          mayMix && this.best.draws.some(isAlike)
            ? alone.map((each, at) => (isAlike(this.best.draws[at] as Draw) ? follow(each) : each))
            : undefined;
        return (together !== undefined && (await this.keeps(together))) || this.keeps(alone);
      });
    }
  }

  private async keeps(draws: Draw[]): Promise<boolean> {
    if (this.left-- <= 0) return false;
    const [run] = await answerRuns(this.answerer, this.item, [draws]).catch((error: unknown) =>
      error instanceof InputError ? [] : Promise.reject(error),
    );
    const position = run ? await this.attempt(run) : null;
    if (position === undefined) this.left = 0;
    if (run && typeof position === "number") this.best = upTo(run, position);
    return typeof position === "number";
  }
}
