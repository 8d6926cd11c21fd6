import { posix } from "node:path";
import type { Positions } from "../../../base/positions.ts";
import type { Case, Expected, Step } from "../../../model/plan.ts";
import type { Notation } from "../../../notations/brackets.ts";
import { splitTranscript } from "../../../notations/transcript.ts";
import { isBlockScalar, valueAt, type YamlNode, type YamlScalar } from "../../../spec/nodes.ts";
import { kindOf } from "../../../values/value.ts";
import { writeExpected } from "../../cases/expected.ts";
import { expectedText, yamlString } from "../../cases/yaml.ts";
import type { Replacement } from "./saved-text.ts";

/** A `?` in the spec. */
export interface Blank {
  node: YamlScalar;
  /** In a transcript, its line there, from 0. */
  row?: number;
  /** The step that asks. */
  step: Step;
  /** What takes its place; undefined if the answer cannot be written. */
  lines: string[] | undefined;
}

const QUESTION = /^(\s*)\?\s*(\/\/.*)?$/;

export const itemsAt = (node: YamlNode | undefined, key: string): YamlNode[] => {
  const list = valueAt(node, key);
  return list?.kind === "sequence" ? list.items : [];
};

export function blanksIn(node: YamlNode, { steps }: Case, answers: Expected[], notation: Notation): Blank[] {
  const transcript = node.kind === "scalar" ? node : valueAt(node, "transcript");
  const step = steps.at(-1) as Step;
  const { stdout, stderr, exit, files } = answers.at(-1) ?? {};
  const written = (text: string | undefined): string | undefined =>
    text === undefined ? undefined : yamlString(expectedText(text));
  const writes = valueAt(node, "writes");
  const values: [YamlNode | undefined, string | undefined][] = [
    [valueAt(node, "stdout"), written(stdout)],
    [valueAt(node, "stderr"), written(stderr)],
    [valueAt(node, "exit"), exit?.toString()],
  ];
  for (const [path, { value }] of writes?.kind === "mapping" ? writes.entries : [])
    values.push([value, written(files?.[posix.normalize(path)])]);
  return [
    ...(transcript?.kind === "scalar" ? transcriptBlanks(transcript, steps, answers, notation) : []),
    ...values.flatMap(([value, text]) =>
      value?.kind === "scalar" && value.text === "?"
        ? [{ node: value, step, lines: text === undefined || isBlockScalar(value) ? undefined : [text] }]
        : [],
    ),
  ];
}

function transcriptBlanks(node: YamlScalar, steps: Step[], answers: Expected[], notation: Notation): Blank[] {
  const asking = [...steps.entries()].filter(([, { ask }]) => ask?.result);
  const text = node.text.split("\n");
  const rows = splitTranscript(node.text, notation).prompts.flatMap(({ source, below, belowLine }) => {
    const last = below.findLastIndex((line) => !/^\s*(\/\/|$)/.test(line));
    const isSkipped = notation === "python" && /#\s*doctest:.*\+SKIP/.test(source);
    return QUESTION.test(below[last] ?? "") && !isSkipped ? [belowLine + last] : [];
  });
  return rows.flatMap((row, order) => {
    const [index, step] = asking[order] ?? [];
    if (index === undefined || !step) return [];
    const [, margin = "", remark] = QUESTION.exec(text[row] ?? "") ?? [];
    const { value, exception, stdout } = answers[index] ?? {};
    const statesOutput = step.expected.stdout !== undefined;
    // Under what it printed, Python shows no None.
    const isSilent = notation === "python" && statesOutput && kindOf(value ?? null) === "undefined";
    const answer = isSilent
      ? []
      : writeExpected({ value, exception, stdout: statesOutput ? undefined : stdout }, notation);
    if (answer && remark && exception) answer.unshift(remark);
    else if (answer && remark) answer.push(`${answer.pop()} ${remark}`);
    return [{ node, row, step, lines: answer?.map((line) => margin + line) }];
  });
}

/** The changes that fill in blanks, in the order of the file, each with the blanks that it is for. */
export function replacementsFor(blanks: readonly Blank[], positions: Positions): (Replacement & { blanks: Blank[] })[] {
  // Aliases bring up one blank several times. The first one counts; planning shows whether it suits the others.
  const groups = new Map<string, Blank[]>();
  for (const blank of blanks) {
    const key = `${blank.node.start} ${blank.node.style === "literal" ? blank.row : ""}`;
    groups.set(key, [...(groups.get(key) ?? []), blank]);
  }
  const replacements = [...groups.values()].map((group) => {
    const { node, row, lines = [] } = group[0] as Blank;
    const start = positions.place(node.start);
    if (row !== undefined && node.style === "literal") {
      const line = start.line + row;
      const source = positions.lineText(line);
      const margin = source.slice(0, source.length - (node.text.split("\n", row + 1)[row] ?? "").length);
      const to = lines.length > 0 ? { line, column: source.length + 1 } : { line: line + 1, column: 1 };
      return { from: { line, column: 1 }, to, text: lines.map((text) => margin + text).join("\n"), blanks: group };
    }
    const filled = (text: string, at: number): string[] => group.find((blank) => blank.row === at)?.lines ?? [text];
    const text = row === undefined ? lines.join("") : yamlString(node.text.split("\n").flatMap(filled).join("\n"));
    return { from: start, to: positions.place(node.end), text, blanks: group };
  });
  return replacements.sort((a, b) => a.from.line - b.from.line || a.from.column - b.from.column);
}
