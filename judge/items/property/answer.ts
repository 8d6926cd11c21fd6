import { inOrder } from "../../base/in-order.ts";
import { InputError } from "../../base/problem.ts";
import { exitCodeOf } from "../../compare/step.ts";
import { showCall, showCommand } from "../../explain/call.ts";
import type { Expected, Property } from "../../model/plan.ts";
import type { Answerer } from "../answering/answerer.ts";
import { requireSoundness } from "../case/answer.ts";
import type { Generator } from "./generator.ts";
import { inJobs, trialJob, type Answer, type Trial } from "./probe.ts";

const MAX_REMEMBERED = 5000;

/** For each property, the inputs that every submission gets. */
export async function answerProperties(properties: Property[], answerer: Answerer): Promise<Answer[][]> {
  const answers = await inOrder(properties.map((property) => answerProperty(answerer, property)));
  if (answers.flat().some(({ expected }) => expected.exception ?? expected.exit)) await requireSoundness(answerer);
  return answers;
}

export function generatorOf(answerer: Answerer, property: Property): Promise<Generator> {
  return answerer.once(property, async () => {
    const [{ Generator }, formulas] = await Promise.all([import("./generator.ts"), answerer.formulas()]);
    return new Generator(property, formulas, answerer.seed);
  });
}

/**
 * What one more trial should give on a fresh module, judged on the same channels as `like`. Undefined if the
 * exercise cannot tell, which rules the trial out as a counterexample.
 */
export async function expectedOf(
  answerer: Answerer,
  property: Property,
  trial: Trial,
  like: Expected,
): Promise<Expected | undefined> {
  const remembered = answerer.once(expectedOf, () => new Map<string, Promise<Expected | undefined>>());
  const { line, call, law } = property;
  const key = JSON.stringify([line, call?.shown, law, trial.given, trial.files, trial.stdin, trial.args]);
  let answer = remembered.get(key);
  if (!answer) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    answer = expectations(answerer, property, [trial]).then(
      ([expected]) => expected,
      (error: unknown) => (error instanceof InputError ? undefined : Promise.reject(error)),
    );
    remembered.set(key, answer);
  }
  const expected = await answer;
  return expected && like.stdout === undefined ? { ...expected, stdout: undefined } : expected;
}

async function answerProperty(answerer: Answerer, property: Property): Promise<Answer[]> {
  const trials = (await generatorOf(answerer, property)).trials();
  const all = await expectations(answerer, property, trials);
  // Output only counts where the reference has some; elsewhere it is a student's debugging.
  const prints = !property.call || all.some(({ stdout }) => stdout);
  return trials.map((trial, index) => ({
    ...trial,
    expected: { ...all[index], ...(!prints && { stdout: undefined }) },
  }));
}

async function expectations(answerer: Answerer, property: Property, trials: readonly Trial[]): Promise<Expected[]> {
  if (property.law) return (await generatorOf(answerer, property)).laws(property.law, trials);
  if (property.options.check && !answerer.plan.reference) return trials.map(() => ({}));
  const { line, call, writes } = property;
  const reference = await answerer.reference();
  const groups = inJobs(property, trials);
  const traces = await reference.run(groups.map((own) => trialJob(answerer, property, own)));
  return groups.flatMap((own, job) => {
    if (call) reference.requireLoaded(traces[job], line);
    return own.map((trial, step) => {
      const occasion = { line, call: () => describe(property, trial) };
      const found = traces[job]?.steps[step];
      const result = call ? reference.resultOf(found, occasion) : {};
      const outcome = reference.requireRun(found, occasion);
      const exit = call || exitCodeOf(outcome) === 0 ? {} : { exit: exitCodeOf(outcome) };
      const files = writes.length > 0 && { files: reference.writtenBy(outcome, writes, occasion) };
      return { ...result, ...exit, stdout: outcome.stdout, ...files };
    });
  });
}

function describe({ call }: Property, { given, args, stdin }: Trial): string {
  if (call) return showCall(call.shown, given).replaceAll("\n", " ");
  return `${showCommand("solution", args)} with input ${JSON.stringify(stdin)}`;
}
