import { InputError } from "../../../base/problem.ts";
import type { Program } from "../../../compile/program.ts";
import { showCommand, showInputs } from "../../../explain/call.ts";
import type { AnswerKey } from "../../../grade/key/answer-key.ts";
import type { Notation } from "../../../notations/brackets.ts";
import { planExercise } from "../../../plan/build.ts";
import { DEFAULT_OPTIONS } from "../../../plan/options.ts";
import type { Case, Expected, Files, Options, Plan } from "../../../model/plan.ts";
import { readExercise } from "../../../spec/exercise.ts";
import { readSpec } from "../../../spec/read.ts";
import { kindOf } from "../../../values/value.ts";
import { writeCase, yamlString } from "../../transcript.ts";
import type { Bench } from "../../verify/bench.ts";
import { caseProbe, withTime } from "../../verify/probes.ts";
import type { ParsedModule } from "../../../source/mutants/mutants.ts";
import type { Reach } from "../reach.ts";
import { withSubject, type Subject, type TimedProbe } from "../trial.ts";

const MAX_CONFIRMING_MS = 1000;

/** What the searches for a telling input share. */
export interface Lab {
  bench: Bench;
  key: AnswerKey;
  reference: Program;
  modules: readonly ParsedModule[];
  reach: Reach;
  probes: readonly TimedProbe[];
}

/** An input on which a mutant does not do what the reference does. */
export interface Witness {
  /** The code of each step; none for a program. Undefined if a value cannot be written in that notation. */
  calls(notation: Notation): string[] | undefined;
  /** For the last steps. Any before them only have to finish. */
  expected: Expected[];
  files: Files;
  stdin: string;
  args: string[];
  options: Options;
  /** It was made up for a function that has generators, so it may be an input that the exercise rules out. */
  beyondGenerators?: boolean;
}

export interface Suggestion {
  /** The calls in TypeScript, or the command line, and what they are given. */
  input: string;
  /** YAML to paste under `cases`. The reference was seen to pass it, and the mutant to fail it. */
  case?: string;
  beyondGenerators?: true;
}

/** Python has no word for making an instance or declaring a variable. Whatever else differs is refused in planning. */
export function looselyPython(code: string): string {
  return code.replace(/("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|\b(?:new|const|let|var|await) |;$/g, "$1");
}

export function suggester({ bench, key, reference }: Lab): (witness: Witness, mutant: Subject) => Promise<Suggestion> {
  const { plan } = bench;
  const notation = notationOf(plan);
  const tellsApart = async (text: string, { options }: Witness, mutant: Subject): Promise<boolean> => {
    const item = await planCase(plan, text, notation);
    if (!item) return false;
    const probe = caseProbe(plan, key, { ...item, options: { ...item.options, limits: options.limits } });
    const probes = [{ ...probe, job: withTime(probe.job, (ms) => Math.min(ms, MAX_CONFIRMING_MS)) }];
    const referenceFails = await withSubject(bench, reference, (subject) => subject.firstFailure(probes));
    return !referenceFails && (await mutant.firstFailure(probes)) !== undefined;
  };
  return async (witness, mutant) => {
    const calls = witness.calls("typescript") ?? [];
    const given = showInputs(witness).map(({ name, text }) => `${name ?? "stdin"}: ${yamlString(text)}`);
    const input = [...(calls.length > 0 ? calls : [showCommand("solution", witness.args)]), ...given].join("\n");
    // A TESTed suite has no place for our cases.
    const text = plan.conventions ? undefined : write(witness, notation);
    const isProven = text !== undefined && (await tellsApart(text, witness, mutant));
    return { input, ...(isProven && { case: text }), ...(witness.beyondGenerators && { beyondGenerators: true }) };
  };
}

function write({ calls, expected, files, stdin, args, options }: Witness, notation: Notation): string | undefined {
  const written = calls(notation);
  // A check accepts more than the reference's own result, so that result is nothing to expect.
  if (!written || options.check) return undefined;
  const steps = (written.length > 0 ? written : [undefined]).map((call, index, all) => {
    const own = expected[index + expected.length - all.length] ?? {};
    const value = index < all.length - 1 && kindOf(own.value ?? null) === "undefined" ? undefined : own.value;
    return { call, expected: call === undefined ? own : { ...own, value, stdout: own.stdout || undefined } };
  });
  const text = writeCase({ steps, files, stdin, args }, notation);
  const kept = [
    options.pure && "pure: true",
    options.anyOrder && "anyOrder: true",
    options.tolerance !== DEFAULT_OPTIONS.tolerance && `tolerance: ${options.tolerance}`,
  ].filter(Boolean);
  if (text === undefined || kept.length === 0) return text;
  const mapping = text.startsWith("- |") ? text.replaceAll("\n", "\n  ").replace("- |", "- transcript: |") : text;
  return [mapping, ...kept].join("\n  ");
}

async function planCase(
  { name, file, files, reference }: Plan,
  text: string,
  notation: Notation,
): Promise<Case | undefined> {
  const spec = `notation: ${notation}\ntabs:\n- tab: suggested\n  cases:\n${text.replace(/^/gm, "  ")}\n`;
  try {
    return (await planExercise({ name, file, spec, files, reference })).tabs[0]?.cases[0];
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function notationOf({ file, conventions }: Plan): Notation {
  return (!conventions && readSpec(readExercise(file).spec, file).spec.notation) || "typescript";
}
