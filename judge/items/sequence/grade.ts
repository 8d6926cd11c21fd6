import { skippedStep } from "../../explain/step.ts";
import type { Sequence } from "../../model/plan.ts";
import { CaseRecord } from "../case/grade.ts";
import { skippedWhole, type Answered, type Findings } from "../kind.ts";
import { fingerprint, showFingerprint } from "../running/fingerprint.ts";
import { passes, runProbes, type Observation, type Probe } from "../running/probe.ts";
import type { Session } from "../running/session.ts";
import { exampleOf } from "./examples.ts";
import { genericCalls, probeOf, shownCase, type Run } from "./run.ts";
import { RunShrinker, upTo } from "./shrink.ts";

/** Enough to start shrinking from a short one. */
const MAX_FAILURES = 5;

/** A run up to its first failure, with all that was seen of it. */
interface Failure {
  run: Run;
  seen: Observation[];
}

export async function gradeSequence(
  { item, answer: runs, probes }: Answered<Sequence, Run[]>,
  session: Session,
): Promise<Findings> {
  const failures = new Map<Probe, Failure>();
  let seen: Observation[] = [];
  let [passed, print] = [0, 0];
  const reasonToSkip = await session.run(
    probes,
    (latest) => {
      const { probe } = latest;
      if (failures.has(probe)) return false;
      if (seen[0]?.probe !== probe) seen = [];
      seen.push(latest);
      if (passes(latest)) return void (passed += Number(latest.kind === "step"));
      print = fingerprint(print, latest);
      failures.set(probe, { run: upTo(runs[probes.indexOf(probe)] as Run, latest.step - probe.firstStep), seen });
      return (
        (failures.size === MAX_FAILURES || latest.kind === "loading" || latest.outcome.ending.kind === "missing") &&
        "enough"
      );
    },
    true,
  );
  const [shortest] = [...failures.values()].sort(
    (a, b) => Number(isStop(a)) - Number(isStop(b)) || a.seen.length - b.seen.length,
  );
  if (shortest)
    return { ...shown(item, await shrunk(item, shortest, session), session), behaviour: showFingerprint(print) };
  if (passed < runs.reduce((sum, { draws }) => sum + draws.length, 0))
    return skippedWhole(genericCalls(item), reasonToSkip);
  const steps = [{ ...skippedStep(genericCalls(item), false), status: "correct" as const }];
  return {
    status: "correct",
    inputs: [],
    steps,
    messages: [{ text: session.words.sequencesHeld(runs.length, item.length) }],
  };
}

function isStop({ seen }: Failure): boolean {
  return seen.at(-1)?.outcome.ending.kind === "stopped";
}

/** The sequence has failed whatever this finds. Each candidate that is stopped would cost a new child and a wait. */
async function shrunk(item: Sequence, original: Failure, session: Session): Promise<Failure> {
  if (isStop(original) || original.seen.at(-1)?.kind === "loading") return original;
  const { answerer, runner } = session;
  const makeCheck = item.options.check && (await answerer.checkMaker());
  let smallest = original;
  await session.inquire((budget) =>
    new RunShrinker(answerer, item, original.run, async (run) => {
      const seen: Observation[] = [];
      const { stop } = await runProbes(
        runner,
        [probeOf(answerer, item, run, makeCheck)],
        budget,
        (each) => void seen.push(each),
      );
      const end = seen.findIndex((each) => !passes(each));
      const failed = seen[end];
      if (!failed || failed.outcome.ending.kind === "stopped") return stop ? undefined : null;
      smallest = { run: upTo(run, failed.step), seen: seen.slice(0, end + 1) };
      return failed.step;
    }).shrink(),
  );
  return smallest;
}

function shown(item: Sequence, { run, seen }: Failure, session: Session): Findings {
  const record = new CaseRecord(session, shownCase(item, run.draws));
  const { probe: whole } = seen[0] as Observation;
  const count = run.draws.length;
  const probe = {
    ...whole,
    firstStep: 0,
    standards: whole.standards.slice(0, count),
    job: { ...whole.job, calls: whole.job.calls.slice(0, count) },
  };
  for (const each of seen) record.add({ ...each, probe, step: each.step - whole.firstStep });
  const isGenerated = seen.at(-1)?.kind === "step" && seen.at(-1)?.outcome.ending.kind !== "missing";
  return {
    ...record.result(undefined),
    messages: isGenerated ? [{ text: session.words.sequenceFound }] : [],
    example: exampleOf(item, run),
  };
}
