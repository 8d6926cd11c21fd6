import { clip, harmless } from "../../base/text.ts";
import type { Notation } from "../../notations/brackets.ts";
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

function yamlText(text: string): string {
  const isPlain = /^[\p{L}_][\p{L}\w ,.-]*$/u.test(text) && !/^(true|false|null)$| $/i.test(text);
  return isPlain ? text : harmless(JSON.stringify(text));
}

export function specLines({ title, notation, tabs, runs, strays }: SpecOutline): SpecLine[] {
  const head = [SCHEMA_POINTER, "format: 1", `title: ${yamlText(title)}`, `notation: ${notation}`, "tabs:"];
  const tab = (name: string): SpecLine[] => plain([`  - tab: ${yamlText(name)}`, "    cases:"]);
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
  const mark = notation === "python" ? ">>>" : ">";
  return [
    ...example.source.split("\n").map((text, index) => ({ text: `${index > 0 ? "..." : mark} ${text}`, example })),
    ...example.below.map((text) => ({ text, example, isBelow: true })),
  ];
}

function runLines({ stdin, stdout, doubts }: ProgramRun): string[] {
  const field = (lines: string[]): string => harmless(JSON.stringify(lines.map((line) => `${line}\n`).join("")));
  const output = stdout.length > 0 ? field(stdout) : '"?"';
  return [...doubts.flatMap(doubtLines), `      - stdin: ${field(stdin)}`, `        stdout: ${output}`];
}
