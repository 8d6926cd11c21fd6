import { clip } from "../../base/text.ts";
import { canonical } from "../../compare/canonical.ts";
import { showException } from "../../explain/ending.ts";
import type { Answer, TabAnswers } from "../../grade/key/answer-key.ts";
import type { Expected, Plan, Property } from "../../model/plan.ts";
import { quote, showInline } from "../../values/print.ts";
import { contains, isTagged, kindOf } from "../../values/value.ts";
import type { Findings } from "./findings.ts";

const NEARLY_ALL = 0.9;
/** Fewer inputs than this say nothing about their generator. */
const MIN_RUNS = 10;

/** Warns of properties and answers that test less than they seem to. */
export function checkHealth(plan: Plan, answers: readonly TabAnswers[], findings: Findings): void {
  const opaque = new Set<string>();
  const checkVisible = ({ value }: Expected, line: number): void =>
    void contains(value ?? null, (part) => {
      if (!isTagged(part) || part.t !== "object" || !part.name || part.keys.length > 0 || opaque.has(part.name))
        return false;
      opaque.add(part.name);
      findings.warning({
        file: plan.file,
        line,
        message: `the result holds a ${part.name} without visible fields, so every ${part.name} passes for it`,
        remedy: "Private fields are not compared. Test what its methods or getters give.",
      });
      return false;
    });

  for (const [tab, { cases, properties }] of plan.tabs.entries()) {
    for (const [index, { steps }] of cases.entries())
      steps.forEach((step, at) => checkVisible(answers[tab]?.cases[index]?.[at] ?? step.expected, step.line));
    for (const [index, property] of properties.entries()) {
      const trials = answers[tab]?.properties[index] ?? [];
      for (const { expected } of trials) checkVisible(expected, property.line);
      if (trials.length < MIN_RUNS) continue;
      for (const warning of [repeatedInputs(trials), oneAnswer(property, trials)])
        if (warning) findings.warning({ file: plan.file, line: property.line, ...warning });
    }
  }
}

type Warning = { message: string; remedy: string } | undefined;

function repeatedInputs(trials: readonly Answer[]): Warning {
  const { size } = new Set(trials.map(({ given, files, stdin, args }) => JSON.stringify([given, files, stdin, args])));
  if (size * 2 >= trials.length) return undefined;
  return {
    message: `most inputs repeat: ${trials.length} runs have only ${size} different ${size === 1 ? "input" : "inputs"}`,
    remedy: "Widen the generators, or lower `runs`.",
  };
}

function oneAnswer({ law }: Property, trials: readonly Answer[]): Warning {
  // A law such as `expect: true` means to have one answer.
  if (law?.uses.length === 0) return undefined;
  const groups = new Map<string, Expected[]>();
  for (const { expected } of trials) {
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
