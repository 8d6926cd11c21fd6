import { codeFrame } from "../../base/text.ts";
import type { CompileFailure, Program } from "../../compile/program.ts";
import { annotate, explainCompileFailure } from "../../explain/compilation.ts";
import { skippedStep } from "../../explain/step.ts";
import { CHECK_WORDS, type Words } from "../../messages/checks.ts";
import { duration } from "../../messages/units.ts";
import type { Bug } from "../../model/plan.ts";
import type { Annotation, Message, StepStatus } from "../../model/result.ts";
import { skippedWhole, type Answered, type Findings } from "../kind.ts";
import type { OwnTests, Session } from "../running/session.ts";
import type { BugAnswer } from "./answer.ts";
import { Suite, type Place } from "./suite.ts";
import { STEPS_A_FILE, Trials, type Trial } from "./trials.ts";

/** With fewer, tests that fail on all runs but one would too often guess right. */
const MIN_RIGHT_RUNS = 3;

export async function gradeBugs(answered: Answered<Bug, BugAnswer>[], session: Session): Promise<Findings[]> {
  const { work, setting, answerer } = session;
  const tests = work.tests as OwnTests;
  const words = CHECK_WORDS[setting.language].tests;
  const forAll = (found: Findings): Findings[] => answered.map(() => structuredClone(found));
  if (tests.isTooLarge) return forAll(refusal({ kind: "too large" }, tests, session));
  if (tests.entries.length === 0) return forAll(whole("wrong", [{ text: words.none }]));
  const suite = new Suite(tests, answerer.plan);
  const compiled = await suite.compile(work);
  if ("kind" in compiled) return forAll(refusal(compiled, tests, session));
  const obstacle = suite.obstacle();
  if (obstacle) return forAll(marked(obstacle, words[obstacle.is](obstacle.name), tests));

  const [
    {
      item,
      answer: { right = [] },
    },
  ] = answered as [Answered<Bug, BugAnswer>];
  const trials = new Trials(suite, compiled, item.options, session);
  const results = await tryAll(
    trials,
    right,
    answered.map(({ answer }) => answer.program),
  ).finally(() => trials.close());
  const late = skippedWhole("", { text: session.words.skippedAfterTotal(duration(setting.totalMs)) });
  const onRight = right.map((program) => results.get(program));
  const rejection = onRight.find((trial) => trial?.kind === "failed" || trial?.kind === "stopped");
  if (rejection?.kind === "stopped") {
    const text = words.stopped(rejection.file, duration(STEPS_A_FILE * item.options.limits.timeMs));
    return forAll(whole("wrong", [{ text }]));
  }
  if (rejection?.kind === "failed")
    return forAll(
      rejected(
        rejection,
        onRight.some((trial) => trial?.kind === "passed"),
        tests,
        words,
      ),
    );
  if (onRight.some((trial) => trial?.kind !== "passed")) return forAll(late);
  if (onRight.every((trial) => trial?.kind === "passed" && trial.ran === 0))
    return forAll(whole("wrong", [{ text: words.noneRuns }]));
  return answered.map(({ item: { clue }, answer }) => {
    const { kind = "out of time" } = results.get(answer.program) ?? {};
    if (kind !== "passed") return kind === "out of time" ? late : whole("correct", []);
    const hint = clue && { text: session.words.hint("comment" in clue ? clue.comment : words.within(clue.within)) };
    return { ...whole("wrong", [{ text: words.missed }, ...(hint ? [hint] : [])]), behaviour: "missed" };
  });
}

/** After a failure on a right solution, only the other right ones are still of interest. */
async function tryAll(trials: Trials, right: Program[], wrong: Program[]): Promise<Map<Program, Trial>> {
  const results = new Map<Program, Trial>();
  const repeats = Array.from({ length: MIN_RIGHT_RUNS - right.length }, () => right[0] as Program);
  const hasFailed = (program: Program): boolean => (results.get(program)?.kind ?? "passed") !== "passed";
  for (const program of trials.shuffled([...right, ...repeats, ...wrong])) {
    if (hasFailed(program) || (!right.includes(program) && right.some(hasFailed))) continue;
    const trial = await trials.on(program);
    if (trial.kind === "out of time") break;
    results.set(program, trial);
    if (trial.kind === "stopped" && right.includes(program)) break;
  }
  return results;
}

function whole(status: StepStatus, messages: Message[], annotations?: Annotation[]): Findings {
  const steps = [{ ...skippedStep("", false), status, messages }];
  return { status, inputs: [], steps, messages: [], ...(annotations && { annotations }) };
}

function refusal(failure: CompileFailure, { files }: OwnTests, { words }: Session): Findings {
  const annotations = annotate("diagnostics" in failure ? failure.diagnostics : [], "error");
  return whole("compilation error", explainCompileFailure(failure, files, words), annotations);
}

function framed({ file, line, column }: Place, text: string, { files }: OwnTests): Message {
  return { text: `${file}:${line}: ${text}`, code: codeFrame(files[file] ?? "", line, column) };
}

function marked({ file, line, column }: Place, text: string, tests: OwnTests, more: Message[] = []): Findings {
  const place = { file, line, column };
  return whole("wrong", [framed(place, text, tests), ...more], annotate([{ ...place, text }], "error"));
}

function rejected(
  { file, test, error }: Trial & { kind: "failed" },
  passesAnother: boolean,
  tests: OwnTests,
  words: Words["tests"],
): Findings {
  const more = [
    ...(test && error && error.line !== test.line ? [framed(error, words.failsHere, tests)] : []),
    ...(passesAnother ? [{ text: words.onlySome }] : []),
    { text: words.mustPass },
  ];
  if (test) return marked(test, words.rejectsRight, tests, more);
  return error
    ? marked(error, words.failsOutside, tests, more)
    : whole("wrong", [{ text: `${file}: ${words.failsOutside}` }, ...more]);
}
