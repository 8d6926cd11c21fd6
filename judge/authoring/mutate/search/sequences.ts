import { deriveSeed } from "../../../base/seed.ts";
import { AnswerKey } from "../../../grade/answer-key.ts";
import { exampleOf } from "../../../items/sequence/examples.ts";
import { probeOf, type Run } from "../../../items/sequence/run.ts";
import { RunShrinker, upTo } from "../../../items/sequence/shrink.ts";
import { isOfKind, type Sequence, type Tab } from "../../../model/plan.ts";
import type { Mutant } from "../../../source/mutants/mutants.ts";
import { isExerciseFault } from "../../verify/findings.ts";
import { reaches, type Subject } from "../trial.ts";
import type { Lab, Witness } from "./suggestion.ts";

/** Longer runs reach states that the exercise's own do not. */
const LONGER = 2;

/** Tries the exercise's sequences with another seed, and longer. All survivors share the runs. */
export class SequenceSearch {
  private readonly keys = new Map<Sequence, AnswerKey>();

  constructor(private readonly lab: Lab) {}

  async find(mutant: Mutant, subject: Subject): Promise<Witness | undefined> {
    const { probes, reach } = this.lab;
    const reaching = probes.flatMap(({ item, job }) => (reaches(reach, job, mutant) ? [item] : []));
    for (const item of new Set(reaching.filter(isOfKind("sequence")))) {
      const witness = await this.search(this.keyFor(item), subject).catch((error: unknown) =>
        isExerciseFault(error) ? undefined : Promise.reject(error),
      );
      if (witness) return witness;
    }
    return undefined;
  }

  close(): void {
    for (const key of this.keys.values()) key.close();
  }

  private keyFor(item: Sequence): AnswerKey {
    const { bench, key } = this.lab;
    const tabs = [{ ...(bench.plan.tabs[0] as Tab), items: [{ ...item, length: LONGER * item.length }] }];
    const own =
      this.keys.get(item) ??
      new AnswerKey({ ...bench.plan, tabs }, deriveSeed(bench.seed, "search"), bench.toolchain, key.answerer.contract);
    this.keys.set(item, own);
    return own;
  }

  private async search({ complete, answerer }: AnswerKey, subject: Subject): Promise<Witness | undefined> {
    const [answered] = await complete;
    const caught = answered && (await subject.firstFailure(answered.probes));
    if (!answered || !caught) return undefined;
    const item = answered.item as Sequence;
    const makeCheck = item.options.check && (await answerer.checkMaker());
    const first = upTo(
      (answered.answer as Run[])[answered.probes.indexOf(caught.probe)] as Run,
      caught.step - caught.probe.firstStep,
    );
    const smallest = await new RunShrinker(answerer, item, first, async (run) => {
      const failure = await subject.firstFailure([probeOf(answerer, item, run, makeCheck)]);
      return failure?.outcome.ending.kind === "stopped" ? undefined : (failure?.step ?? null);
    }).shrink();
    return { example: exampleOf(item, smallest), options: item.options };
  }
}
