import { DEFAULT_SEED, Grader } from "../../grade/grader.ts";
import { loadPlan } from "../../grade/load.ts";
import { compileOwn } from "../../items/answering/exercise-code.ts";
import { codeIn } from "../../items/kinds.ts";
import { itemsIn, withoutBugs, type Item, type Plan } from "../../model/plan.ts";
import type { Toolchain } from "../../run/toolchain.ts";
import { measureStrength, type Strength } from "../mutate/strength.ts";
import { answerablePart } from "./answerable.ts";
import { type Bench } from "./bench.ts";
import { checkVariants } from "./fairness/variants.ts";
import { Findings, type Finding } from "./findings.ts";
import { checkHeadroom } from "./headroom.ts";
import { checkHealth } from "./health.ts";
import { checkResults, checkTypes } from "./reference.ts";
import { checkEmptySubmission, checkSamples, findSamples } from "./samples.ts";
import { checkStudentTests } from "./student-tests.ts";
import { checkTranscriptTypes } from "./transcript-types.ts";
import { updateSpec } from "./update/update.ts";

export interface VerifyOptions {
  seed?: number | undefined;
  update?: boolean | undefined;
  mutate?: boolean | undefined;
  /** A percentage. */
  minStrength?: number | undefined;
}

/** As `--format json` gives it. */
export interface Verification {
  path: string;
  ok: boolean;
  /** What the exercise holds; absent if its spec is broken. */
  counts?: Record<"cases" | "properties" | "samples", number> &
    Partial<Record<"sequences" | "typeCases" | "rules" | "bugs", number>>;
  problems: Finding[];
  warnings: Finding[];
  notes: Finding[];
  /** How many `?` were filled in. */
  updated?: number | undefined;
  mutation?: Strength | undefined;
}

/** The answer cache must be off: the reference has to answer anew, and no part of a plan is worth keeping. */
export async function verifyExercise(
  path: string,
  toolchain: Toolchain,
  options: VerifyOptions,
  onProgress: (label: string, part: number) => void,
): Promise<Verification> {
  const { seed = DEFAULT_SEED, update, mutate, minStrength } = options;
  const findings = new Findings();
  const { problems, warnings, notes } = findings;
  const checking = mutate ? 0.25 : 1;
  const benchFor = (plan: Plan, from: number, to: number): Bench => ({
    plan,
    seed,
    toolchain,
    findings,
    report: (label, part = 0) => onProgress(label, from + part * (to - from)),
  });

  let plan = await findings.attempt(() => loadPlan(path));
  const updating = plan && update && benchFor(plan, 0, 0);
  const updated = updating ? await findings.attempt(() => updateSpec(updating)) : undefined;
  if (updated) plan = await findings.attempt(() => loadPlan(path));
  if (!plan) return { path, ok: false, problems, warnings, notes, updated };

  const reference = benchFor(plan, 0, checking / 2);
  const isAnswered = await findings.attempt(() => checkReference(reference));
  const submissions = benchFor(plan, checking / 2, checking);
  const samples = (await findings.attempt(() => findSamples(submissions))) ?? [];
  const grader = isAnswered ? new Grader(plan, toolchain, seed) : undefined;
  let mutation: Strength | undefined;
  try {
    if (grader) {
      await findings.attempt(() => checkEmptySubmission(submissions, grader));
      await findings.attempt(() => checkStudentTests(submissions, grader));
      await checkSamples(submissions, grader, samples);
    } else {
      findings.note({
        file: plan.file,
        message: "no sample or empty submission was graded, because grading cannot start",
      });
    }
    if (mutate && codeIn(plan).length === 0) {
      findings.note({ file: plan.file, message: "nothing was mutated: that takes a case or a property" });
    } else if (mutate && grader && plan.reference && isAnswered === "passes") {
      const mutating = benchFor(plan, checking, 1);
      mutation = await findings.attempt(() => measureStrength(mutating, grader.key));
    } else if (mutate) {
      findings.note({ file: plan.file, message: "nothing was mutated: that takes a reference that passes" });
    }
  } finally {
    grader?.close();
  }
  if (minStrength !== undefined && codeIn(plan).length > 0) requireStrength(plan, mutation, minStrength, findings);

  const count = (wanted: Item["kind"]): number => itemsIn(plan).filter(({ kind }) => kind === wanted).length;
  const others = Object.entries({
    sequences: count("sequence"),
    typeCases: count("type"),
    rules: count("rule"),
    bugs: count("bug"),
  }).filter(([, number]) => number > 0);
  const counts = {
    cases: count("case"),
    properties: count("property"),
    ...Object.fromEntries(others),
    samples: samples.length,
  };
  return { path, ok: problems.length === 0, counts, problems, warnings, notes, updated, mutation };
}

/** Undefined when submissions cannot be graded, because the exercise cannot work out its answers. */
async function checkReference(bench: Bench): Promise<"passes" | "gradable" | undefined> {
  const { plan, findings, toolchain, seed } = bench;
  const { reference } = plan;
  bench.report("the reference");
  const compiled = reference && (await compileOwn(plan, reference, toolchain.compiler));
  if (reference && compiled) await checkTypes(bench, reference, compiled);
  if (reference && compiled) await checkTranscriptTypes(bench, reference);
  const answerable = await answerablePart(bench);
  // Type errors are reported above, and must not hide what running shows.
  const grader = new Grader({ ...withoutBugs(answerable), types: "off" }, toolchain, seed);
  try {
    checkHealth(answerable, await grader.key.complete, findings);
    if (!reference || !compiled) {
      const message =
        "there is no reference in TypeScript or JavaScript, so nothing shows that the cases can be passed";
      findings.note({ file: plan.file, message });
      return answerable === plan ? "gradable" : undefined;
    }
    const passed = new Set(await checkResults(bench, grader, reference));
    bench.report("limits", 0.6);
    const probes = (await grader.key.complete).flatMap((each) => (passed.has(each.item) ? each.probes : []));
    await checkHeadroom(bench, compiled.program, probes);
    bench.report("right variants", 0.8);
    await checkVariants(bench, reference, compiled, probes);
    if (answerable !== plan) return undefined;
    return passed.size === itemsIn(withoutBugs(plan)).length ? "passes" : "gradable";
  } finally {
    grader.close();
  }
}

function requireStrength({ file }: Plan, mutation: Strength | undefined, least: number, findings: Findings): void {
  if (!mutation) {
    findings.problem({
      file,
      message: "its strength could not be measured",
      remedy: "Give it a reference that passes.",
    });
  } else if (mutation.strength < least) {
    const message = `its strength is ${mutation.strength}%, and --min-strength asks for ${least}%`;
    findings.problem({ file, message, remedy: "Add the suggested cases, or a property." });
  }
}
