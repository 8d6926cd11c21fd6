import { clip, harmless } from "../../base/text.ts";
import type { Notation } from "../../notations/brackets.ts";
import { writeCase, writePrompt } from "../cases/case.ts";
import { yamlName } from "../cases/yaml.ts";
import { SCHEMA_POINTER } from "./draft.ts";
import type { Doubt, Example, ProgramRun } from "./examples/example.ts";

export interface SpecOutline {
  title: string;
  notation: Notation;
  tabs: Map<string, Example[][]>;
  runs: ProgramRun[];
  /** What belongs to no case. */
  strays: Doubt[];
}

/** A line of the spec, and the part of an example that it came from. */
export interface SpecLine {
  text: string;
  example?: Example;
  isBelow?: boolean;
}

const PLACEHOLDER = [
  "  # A spec needs a case. Replace this one.",
  "  - tab: program",
  "    cases:",
  '      - { stdin: "", exit: 0 }',
];

const plain = (texts: string[]): SpecLine[] => texts.map((text) => ({ text }));
const comment = (text: string): string => `      # ${harmless(text)}`.trimEnd();

export function specLines({ title, notation, tabs, runs, strays }: SpecOutline): SpecLine[] {
  const head = [SCHEMA_POINTER, "format: 1", `title: ${yamlName(title)}`, `notation: ${notation}`, "tabs:"];
  const tab = (name: string): SpecLine[] => plain([`  - tab: ${yamlName(name)}`, "    cases:"]);
  const sections: SpecLine[][] = [];
  const rest = plain(strays.flatMap(doubtLines));
  for (const [name, cases] of tabs) {
    const lines = cases.flatMap((steps) => caseLines(steps, notation));
    if (lines.some(({ example }) => example)) sections.push([...tab(name), ...lines]);
    else rest.push(...lines);
  }
  if (runs.length > 0) sections.push([...tab("program"), ...plain(runs.flatMap(runLines))]);
  if (sections.length === 0) sections.push(plain(PLACEHOLDER));
  if (rest.length > 0) sections.push(rest);
  return [...plain(head), ...sections.flatMap((lines, index) => (index > 0 ? [{ text: "" }, ...lines] : lines))];
}

function doubtLines({ line, message, remedy, leftOut = [] }: Doubt): string[] {
  const summary = `CHECK line ${line}: ${message}.${remedy ? ` ${remedy}` : ""}`;
  return [...summary.split("\n"), ...leftOut.map((text) => `  ${clip(text, 2000)}`)].map(comment);
}

function caseLines(steps: Example[], notation: Notation): SpecLine[] {
  const comments = steps.flatMap((example) => [
    ...example.doubts.flatMap(doubtLines),
    ...(example.disabled ? stepLines(example, notation).map(({ text }) => comment(`  ${text}`)) : []),
  ]);
  const lines = steps.flatMap((example) => (example.disabled ? [] : stepLines(example, notation)));
  const indented = lines.map((line) => ({ ...line, text: `        ${line.text}`.trimEnd() }));
  const example = lines[0]?.example;
  return [...plain(comments), ...(example ? [{ text: "      - |", example }, ...indented] : [])];
}

function stepLines(example: Example, notation: Notation): SpecLine[] {
  return [
    ...writePrompt(example.source, notation).map((text) => ({ text, example })),
    ...example.below.map((text) => ({ text, example, isBelow: true })),
  ];
}

function runLines({ stdin, stdout, doubts }: ProgramRun): string[] {
  const joined = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");
  const step =
    stdout.length > 0 ? { expected: { stdout: joined(stdout) } } : { expected: {}, ask: { stdout: true as const } };
  const written = writeCase({ stdin: joined(stdin), steps: [step] }, "typescript") ?? "";
  return [...doubts.flatMap(doubtLines), ...written.split("\n").map((line) => `      ${line}`)];
}
