import { inOrder } from "../../base/in-order.ts";
import { InputError } from "../../base/problem.ts";
import { exitCodeOf } from "../../compare/step.ts";
import { showCall, showCommand } from "../../explain/call.ts";
import type { Expected, Property } from "../../model/plan.ts";
import { isGlobal } from "../../source/globals.ts";
import { parseModule } from "../../source/module.ts";
import { freeNames } from "../../source/scope.ts";
import { isGarbled } from "../../values/encode.ts";
import { contains } from "../../values/value.ts";
import type { Answerer } from "../answering/answerer.ts";
import { seenIn, studying, type Sighting } from "../answering/sighting.ts";
import { requireSoundness } from "../case/answer.ts";
import { inJobs, trialJob, type Answer, type Trial } from "./probe.ts";
import type { applyLaw, drawTrials, shrinkTrial } from "./services.ts";

const MAX_REMEMBERED = 5000;

/** For each property, the inputs that every submission gets. */
export async function answerProperties(properties: Property[], answerer: Answerer): Promise<Answer[][]> {
  const answers = await inOrder(properties.map((property) => answerProperty(answerer, property)));
  if (answers.flat().some(({ expected }) => expected.exception ?? expected.exit)) await requireSoundness(answerer);
  return answers;
}

/**
 * Offers the trial at this index, and then ever smaller ones for as long as `fails` finds one that fails.
 * `fails` returns undefined to end the search.
 */
export async function shrinkFrom(
  answerer: Answerer,
  property: Property,
  index: number,
  { edge }: Pick<Trial, "edge">,
  fails: (trial: Trial) => Promise<boolean | undefined>,
): Promise<void> {
  const input = { property, seed: answerer.seed, index, edge };
  await (
    await answerer.formulas()
  ).run<typeof shrinkTrial>({
    service: "shrinkTrial",
    input,
    what: "shrinking an input",
    line: property.line,
    answer: fails,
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
): Promise<Sighting | undefined> {
  const remembered = answerer.once(expectedOf, () => new Map<string, Promise<Sighting | undefined>>());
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

/** Edges take the places of the last inputs, and at most of half of them. */
function withEdges(drawn: Trial[], edges: Trial[]): Trial[] {
  const keyOf = ({ given, files, stdin, args }: Trial): string => JSON.stringify([given, files, stdin, args]);
  const room = Math.min(edges.length, drawn.length >> 1);
  const known = new Set(drawn.slice(0, drawn.length - room).map(keyOf));
  const added = edges.filter((edge) => known.size < known.add(keyOf(edge)).size).slice(0, room);
  return [...drawn.slice(0, drawn.length - added.length), ...added];
}

function hasNoAnswer({ value = null, stdout = "" }: Expected): boolean {
  return contains(value, isGarbled) || /\b(NaN|Infinity)\b/.test(stdout);
}

/** Generated values are made before the call, by the judge too, so they can reach no name of a submission. */
export function requireOnlyGlobals(
  { plan }: Answerer,
  { line }: Pick<Property, "line">,
  trials: readonly Pick<Trial, "given" | "holdsCode">[],
): void {
  const sources = new Set(trials.flatMap(({ holdsCode, given }) => (holdsCode ? Object.values(given) : [])));
  const names = [...sources].flatMap((source) => freeNames(parseModule("code.js", `(${source}\n)`).tree));
  const name = names.find(({ node }) => !isGlobal(node.name))?.node.name;
  if (name === undefined) return;
  const remedy = `Generate plain data, and use ${name} in \`call\`.`;
  throw new InputError({ file: plan.file, line, message: `code(...) can only use globals, and not ${name}`, remedy });
}

async function answerProperty(answerer: Answerer, property: Property): Promise<Answer[]> {
  const input = { property, seed: answerer.seed };
  const formulas = await answerer.formulas();
  const { drawn, edges } = await formulas.run<typeof drawTrials>({
    service: "drawTrials",
    input,
    what: "generating inputs",
    line: property.line,
  });
  requireOnlyGlobals(answerer, property, [...drawn, ...edges]);
  let trials = withEdges(drawn, edges);
  let all = await expectations(answerer, property, trials).catch((error: unknown) =>
    error instanceof InputError ? undefined : Promise.reject(error),
  );
  if (!all || all.some((each, index) => trials[index]?.edge !== undefined && hasNoAnswer(each))) {
    // An edge that the exercise has no answer for is one that its author never meant.
    const answers = await inOrder(edges.map((edge) => expectedOf(answerer, property, edge, { stdout: "" })));
    trials = withEdges(
      drawn,
      edges.filter((_, index) => answers[index] && !hasNoAnswer(answers[index])),
    );
    all = await expectations(answerer, property, trials);
  }
  // Output only counts where the reference has some; elsewhere it is a student's debugging.
  const prints = !property.call || all.some(({ stdout }) => stdout);
  return trials.map((trial, index) => ({
    ...trial,
    expected: { ...all[index], ...(!prints && { stdout: undefined }) },
  }));
}

async function expectations(answerer: Answerer, property: Property, trials: readonly Trial[]): Promise<Sighting[]> {
  const { law } = property;
  if (law) {
    const input = { property, seed: answerer.seed, law, trials };
    return (await answerer.formulas()).run<typeof applyLaw>({
      service: "applyLaw",
      input,
      what: "the law",
      line: law.line,
    });
  }
  if (property.options.check && !answerer.plan.reference) return trials.map(() => ({}));
  const { line, call, writes, options } = property;
  const reference = await answerer.reference();
  const asking = { ...(call && studying(call.code)), members: options.check ? undefined : answerer.plan.classes };
  const groups = inJobs(property, trials);
  const traces = await reference.run(groups.map((own) => trialJob(answerer, property, own, () => asking)));
  return groups.flatMap((own, job) => {
    if (call) reference.requireLoaded(traces[job], line);
    return own.map((trial, step) => {
      const occasion = { line, call: () => describe(property, trial) };
      const found = traces[job]?.steps[step];
      const result = call ? reference.resultOf(found, occasion, options) : {};
      const outcome = reference.requireRun(found, occasion);
      const exit = call || exitCodeOf(outcome) === 0 ? {} : { exit: exitCodeOf(outcome) };
      const files = writes.length > 0 && { files: reference.writtenBy(outcome, writes, occasion) };
      return {
        ...result,
        ...exit,
        stdout: outcome.stdout,
        ...files,
        ...(call && { seen: seenIn(outcome, call.code) }),
      };
    });
  });
}

function describe({ call }: Property, { given, args, stdin }: Trial): string {
  if (call) return showCall(call.shown, given).replaceAll("\n", " ");
  return `${showCommand("solution", args)} with input ${JSON.stringify(stdin)}`;
}
