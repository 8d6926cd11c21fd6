import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { decodeText } from "../../../base/encoding.ts";
import type { Positions } from "../../../base/positions.ts";
import { InputError } from "../../../base/problem.ts";
import { writeAtomically } from "../../../base/write.ts";
import { equal } from "../../../compare/equal.ts";
import { strictly } from "../../../compare/fit.ts";
import { sameText } from "../../../compare/text.ts";
import type { Sighting } from "../../../items/answering/sighting.ts";
import { planExercise } from "../../../items/plan.ts";
import { isOfKind, itemsIn, withOnly, type Case, type Expected, type Plan, type Step } from "../../../model/plan.ts";
import type { Notation } from "../../../notations/brackets.ts";
import { readExercise } from "../../../spec/exercise.ts";
import type { YamlNode } from "../../../spec/nodes.ts";
import { readSpec } from "../../../spec/read.ts";
import { keysOf, kindOf } from "../../../values/value.ts";
import { answersTo, type Bench } from "../bench.ts";
import { blanksIn, itemsAt, replacementsFor, type Blank } from "./blanks.ts";
import { SavedText, type Replacement } from "./saved-text.ts";

const MAX_ANSWER_LENGTH = 100_000;
const casesOf = (plan: Plan): Case[] => itemsIn(plan).filter(isOfKind("case"));

/** Writes the reference's results in place of each `?`, and gives how many it wrote. */
export async function updateSpec(bench: Bench): Promise<number> {
  const { plan, findings } = bench;
  const cases = casesOf(plan);
  if (plan.conventions || !cases.some(({ steps }) => steps.some(({ ask }) => ask))) return 0;
  const bytes = readFileSync(plan.file);
  const [answers, again] = await Promise.all([answersByStep(bench), answersByStep(bench)]);
  if (!answers || !again) {
    findings.note({ file: plan.file, message: "no `?` was filled in, because the reference cannot answer them all" });
    return 0;
  }

  const { spec, origins, findings: read } = readSpec(decodeText(bytes), plan.file);
  const notation = spec.notation ?? "typescript";
  const nodes = itemsAt(origins.nodeOf(spec), "tabs").flatMap((tab) => itemsAt(tab, "cases"));
  const all = cases.flatMap((item, index) => {
    const expectations = item.steps.map((step) => answers.get(step) ?? step.expected);
    return item.steps.some(({ ask }) => ask) ? blanksIn(nodes[index] as YamlNode, item, expectations, notation) : [];
  });
  const saved = new SavedText(bytes);
  const reasons = new Map<string, { blank: Blank; reason: string }>();
  const leave = (blank: Blank, reason: string): void => void reasons.set(idOf(blank), { blank, reason });
  const saysLess = (step: Step): boolean => answers.saysMore.has(step);
  for (const blank of all) {
    const text = blank.lines?.join("\n");
    if (!isDeepStrictEqual(answers.get(blank.step), again.get(blank.step))) leave(blank, "its result varies");
    else if (saysLess(blank.step)) leave(blank, "written out, it would hold a submission to less");
    else if (text === undefined) leave(blank, "the notation cannot write its result");
    else if (text.length > MAX_ANSWER_LENGTH) leave(blank, "its result is too long for a spec");
    else if (!saved.canHold(text)) leave(blank, "the file's encoding cannot hold its result; save it as UTF-8");
  }

  const draft = { plan, saved, answers, notation, positions: read.positions };
  const open = (): Blank[] => all.filter((blank) => !reasons.has(idOf(blank)));
  for (
    let misread = await misreadBlanks(draft, open());
    misread.length > 0;
    misread = await misreadBlanks(draft, open())
  )
    for (const blank of misread) leave(blank, "written out, it would not mean the same in every case that uses it");

  const replacements = replacementsFor(open(), read.positions);
  if (replacements.length > 0) {
    if (!readFileSync(plan.file).equals(bytes))
      throw new InputError({
        file: plan.file,
        message: "this file changed during the update",
        remedy: "Run it again.",
      });
    writeAtomically(plan.file, saved.with(replacements));
  }
  for (const { blank, reason } of reasons.values()) {
    const { line } = read.place(blank.node, blank.row);
    const moved = replacements.filter(({ to }) => to.line <= line).reduce((sum, each) => sum + growth(each), 0);
    findings.note({ file: plan.file, line: line + moved, message: `this \`?\` stays: ${reason}` });
  }
  return new Set(open().map(idOf)).size;
}

const idOf = ({ node, row }: Blank): string => `${node.start} ${row}`;
const growth = ({ from, to, text }: Replacement): number => text.split("\n").length - 1 - (to.line - from.line);

/** `saysMore` are the steps that `?` holds to something that cannot be written: silence, an argument, an error's fields. */
async function answersByStep(bench: Bench): Promise<(Map<Step, Expected> & { saysMore: Set<Step> }) | undefined> {
  // The fixed cases stay in, so that a reference that only throws is not taken at its word.
  const plan = withOnly(bench.plan, casesOf(bench.plan));
  const result = await answersTo(plan, bench);
  if ("faults" in result) return undefined;
  const answers = Object.assign(new Map<Step, Expected>(), { saysMore: new Set<Step>() });
  for (const { item, answer, probes } of result.answers) {
    (item as Case).steps.forEach((step, at) => {
      const { seen: _, ...added } = (answer as Sighting[])[at] ?? {};
      const { stdout, inPlace, exception } = probes[0]?.standards[at]?.expected ?? {};
      answers.set(step, { ...step.expected, ...added });
      if (step.code && (stdout === "" || inPlace || keysOf(exception?.fields ?? null).length > 0))
        answers.saysMore.add(step);
    });
  }
  return answers;
}

interface Draft {
  plan: Plan;
  saved: SavedText;
  answers: Map<Step, Expected>;
  notation: Notation;
  positions: Positions;
}

/** Plans the spec with these blanks filled in, and gives those that do not come back as the reference's answer. */
async function misreadBlanks({ plan, saved, answers, notation, positions }: Draft, blanks: Blank[]): Promise<Blank[]> {
  if (blanks.length === 0) return [];
  const replacements = replacementsFor(blanks, positions);
  let blamed: Blank[];
  try {
    const after = casesOf(
      await planExercise({ ...readExercise(plan.file), spec: decodeText(saved.with(replacements)) }),
    );
    const changed = new Set(
      casesOf(plan).flatMap(({ steps }, index) => {
        const written = after[index]?.steps ?? [];
        const holds = (step: Step, at: number): boolean =>
          written.length === steps.length && meansTheSame(step, answers.get(step) ?? {}, written[at] as Step, notation);
        return steps.filter((step, at) => !holds(step, at));
      }),
    );
    if (changed.size === 0) return [];
    blamed = blanks.filter(({ step }) => changed.has(step));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    let moved = 0;
    blamed = replacements.flatMap((replacement) => {
      const first = replacement.from.line + moved;
      const last = replacement.to.line + (moved += growth(replacement));
      return error.problems.some(({ line = 0 }) => line >= first && line <= last) ? replacement.blanks : [];
    });
  }
  return blamed.length > 0 ? blamed : blanks;
}

function meansTheSame(old: Step, answer: Expected, step: Step, notation: Notation): boolean {
  const { expected, ask = {} } = step;
  if (step.shown !== old.shown) return false;
  if (isDeepStrictEqual([old.expected, old.ask], [expected, step.ask])) return true;
  const same = (a: string | undefined, b: string | undefined): boolean =>
    a === undefined || b === undefined ? a === b : sameText(a, b, { looseLineEnds: old.expected.looseLineEnds });
  const { value, exception } = expected;
  // A declaration has no value to expect, and Python tells exceptions apart by their message.
  const sameResult =
    (value === undefined
      ? answer.value === undefined || kindOf(answer.value) === "undefined"
      : answer.value !== undefined && equal(value, answer.value, strictly(0))) &&
    exception?.message === answer.exception?.message &&
    (exception?.name === answer.exception?.name || (notation === "python" && exception?.name === undefined));
  return [
    ask.result || (old.ask?.value && ask.value) || (!ask.value && sameResult),
    ask.result || ask.stdout || same(expected.stdout, answer.stdout),
    ask.stderr || same(expected.stderr, answer.stderr),
    (step.ask && expected.exit === undefined) || (expected.exit ?? 0) === (answer.exit ?? 0),
    Object.entries(answer.files ?? {}).every(
      ([path, text]) => ask.files?.includes(path) || same(expected.files?.[path], text),
    ),
  ].every(Boolean);
}
