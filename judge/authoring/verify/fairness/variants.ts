import { deriveSeed } from "../../../base/seed.ts";
import type { Sources } from "../../../base/sources.ts";
import type { Compiled } from "../../../compile/compile.ts";
import { compileIn } from "../../../items/answering/exercise-code.ts";
import type { Probe } from "../../../items/running/probe.ts";
import { classesIn, type DeclaredClass } from "../../../source/classes/members.ts";
import { readDeclared } from "../../../source/declarations.ts";
import { applyEdits, type Edit } from "../../../source/edits.ts";
import { modulesOf, type ParsedModule } from "../../../source/module.ts";
import { Reach } from "../../../source/mutants/reach.ts";
import { withOtherOrder } from "../../../source/variants/arithmetic.ts";
import { onAnotherDay } from "../../../source/variants/date.ts";
import { withOtherPrivates } from "../../../source/variants/privates.ts";
import { timed, type TimedProbe } from "../../mutate/trial.ts";
import type { Bench } from "../bench.ts";
import { warnOfFailures, type Complaint } from "./failures.ts";

interface Rewrite extends Complaint {
  edits(module: ParsedModule, classes: DeclaredClass[]): Edit[];
  /** It runs far slower, so it leaves out what takes the reference longer than this. */
  maxMs?: number;
}

/** Ways to write the reference that any statement would allow. */
const REWRITES: Rewrite[] = [
  {
    edits: onAnotherDay,
    message: "the reference gives another result on another day",
    remedy: () => "Pass the date in as an argument, so that a regrade gives the same verdict.",
  },
  {
    edits: withOtherPrivates,
    message: "the reference fails this when its private members are renamed",
    remedy: () =>
      "A right submission with other names would fail. Make the member public and name it in the statement, or test what a public getter or method gives. `void` before a call leaves its result free.",
    // Its own code would only throw where the rewriting missed a use.
    isOwnFault: ({ ending }) =>
      ending.kind === "threw" && ending.error.isAccident === true && ending.error.frames.length > 0,
  },
  {
    edits: withOtherOrder,
    maxMs: 250,
    message: "the reference fails this when it adds and multiplies in another order",
    remedy: () =>
      "A right submission that rounds differently would fail. Compare numbers and not their text, keep inputs off the point where a result flips, or set `tolerance`.",
  },
];

const OTHER_CHANCE: Complaint = {
  message: "the reference gives another result with other random numbers",
  remedy: ({ check }) =>
    check
      ? "A right submission would sometimes fail. Let the `check` accept every right result, and widen a statistical bound."
      : "A right submission that draws them in another way would fail. Use a `check` that accepts every right result.",
};
const SEQUENCES = { least: 2, most: 300, totalMs: 1500 };

/** Grades right variants of the reference on the probes that it passes itself. */
export async function checkVariants(
  bench: Bench,
  sources: Sources,
  reference: Compiled,
  passed: Probe[],
): Promise<void> {
  const modules = modulesOf(sources);
  const classes = classesIn(readDeclared(sources));
  let measured: Promise<TimedProbe[]> | undefined;
  const withTimes = (): Promise<TimedProbe[]> => (measured ??= timed(bench, reference.program, passed));
  for (const { edits, maxMs, ...complaint } of REWRITES) {
    const changed = modules.map((module) => [module.file, applyEdits(module.text, edits(module, classes))] as const);
    if (changed.every(([file, text]) => text === sources.files[file])) continue;
    const files = { ...sources.files, ...Object.fromEntries(changed) };
    const variant = await compileIn(bench.plan, { entries: [sources.entry], files }, bench.toolchain.compiler);
    if ("kind" in variant) {
      bench.findings.note({ file: bench.plan.file, message: `it could not be checked whether ${complaint.message}` });
      continue;
    }
    const probes = maxMs ? (await withTimes()).filter(({ referenceMs }) => referenceMs < maxMs) : passed;
    await warnOfFailures(bench, variant, probes, complaint);
  }

  const reach = new Reach(modules, sources.entry);
  const mayDraw = ({ job }: Probe): boolean =>
    reach.from(job.calls.flatMap(({ code }) => code?.needs ?? [])).has("random");
  const drawing = passed.some(mayDraw) ? (await withTimes()).filter(mayDraw) : [];
  const sequences = drawing.flatMap(({ asGraded, referenceMs }) => {
    const affordable = Math.floor(SEQUENCES.totalMs / drawing.length / Math.max(referenceMs, 0.1));
    const length = Math.max(SEQUENCES.least, Math.min(SEQUENCES.most, affordable));
    return Array.from({ length }, (_, round) => reseeded(asGraded, round));
  });
  await warnOfFailures(bench, reference, sequences, OTHER_CHANCE);
}

function reseeded(probe: Probe, round: number): Probe {
  const other = (seed: number): number => deriveSeed(seed, `sequence ${round}`);
  const calls = probe.job.calls.map((call) => (call.seed === undefined ? call : { ...call, seed: other(call.seed) }));
  return { ...probe, job: { ...probe.job, seed: other(probe.job.seed), calls } };
}
