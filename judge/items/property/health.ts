import { clip } from "../../base/text.ts";
import { canonical } from "../../compare/canonical.ts";
import { showException } from "../../explain/ending.ts";
import type { Expected, Property } from "../../model/plan.ts";
import { quote, showInline } from "../../values/print.ts";
import { kindOf } from "../../values/value.ts";
import type { Answer } from "./probe.ts";

const NEARLY_ALL = 0.9;
/** Fewer inputs than this say nothing about their generator. */
const MIN_RUNS = 10;

type Warning = { message: string; remedy: string };

export function warningsOn(property: Property, trials: readonly Answer[]): Warning[] {
  if (trials.length < MIN_RUNS) return [];
  return [repeatedInputs(trials), oneAnswer(property, trials)].filter((warning) => warning !== undefined);
}

function repeatedInputs(trials: readonly Answer[]): Warning | undefined {
  const { size } = new Set(trials.map(({ given, files, stdin, args }) => JSON.stringify([given, files, stdin, args])));
  if (size * 2 >= trials.length) return undefined;
  return {
    message: `most inputs repeat: ${trials.length} runs have only ${size} different ${size === 1 ? "input" : "inputs"}`,
    remedy: "Widen the generators, or lower `runs`.",
  };
}

function oneAnswer({ law }: Property, trials: readonly Answer[]): Warning | undefined {
  // A law such as `expect: true` means to have one answer.
  if (law?.uses.length === 0) return undefined;
  const groups = new Map<string, Expected[]>();
  const isInPlace = trials.some(({ expected }) => expected.seen?.arguments?.some(({ isChanged }) => isChanged));
  for (const { expected } of isInPlace ? [] : trials) {
    const { value, exception, stdout, exit, files } = expected;
    // A message often quotes the input, so an exception goes by its name.
    const parts = exception ? [exception.name] : [value !== undefined && canonical(value), stdout, exit, files];
    const key = JSON.stringify(parts);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(expected);
  }
  const [most = []] = [...groups.values()].sort((a, b) => b.length - a.length);
  const answer = describe(most);
  if (most.length < NEARLY_ALL * trials.length || !answer) return undefined;
  const share = `${Math.floor((100 * most.length) / trials.length)}% of the inputs (${most.length} of ${trials.length})`;
  return {
    message: `${law ? "the law" : "the reference"} ${answer} for ${share}`,
    remedy: "Generate the other outcomes more often, or add a property that aims at them.",
  };
}

function describe(alike: readonly Expected[]): string | undefined {
  const { value, exception, stdout, exit, files } = alike[0] ?? {};
  if (exception) {
    const isOneMessage = alike.every((expected) => expected.exception?.message === exception.message);
    const shown = showException(isOneMessage ? exception : { name: exception.name }).replace(/^Uncaught ?/, "");
    return `throws ${clip(shown, 100) || "a string"}`;
  }
  if (exit) return `exits with ${exit}`;
  if (value !== undefined && (kindOf(value) !== "undefined" || !(stdout || files))) return `gives ${showInline(value)}`;
  if (files) return "writes the same";
  return stdout === undefined ? undefined : `prints ${quote(clip(stdout, 60))}`;
}
