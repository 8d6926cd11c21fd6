import { Brackets, type Notation } from "./brackets.ts";
import type { Prompt } from "./notation.ts";

/** Lines count from 0, in the transcript. */
export interface PlacedPrompt extends Prompt {
  line: number;
  /** The line of `below[0]`. */
  belowLine: number;
}

export interface Transcript {
  /** The lines before the first prompt. */
  before: string[];
  prompts: PlacedPrompt[];
}

const PROMPT = /^(\s*)(>{1,3})(?:[ \t\u00a0]|$)/;
const CONTINUATION = /^\s*\.\.\.(?: |$)/;

/** Splits text into prompts. It never fails: a bracket that stays open ends at the next prompt. */
export function splitTranscript(text: string, notation: Notation): Transcript {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const start = lines.findIndex((line) => PROMPT.test(line));
  if (start < 0) return { before: lines, prompts: [] };
  const [, margin = "", mark] = PROMPT.exec(lines[start] ?? "") ?? [];
  const isDoctest = notation === "python" && mark === ">>>";
  const promptAt = (index: number): RegExpExecArray | undefined => {
    const match = PROMPT.exec(lines[index] ?? "");
    // In a doctest, or further in, another mark than the transcript's own is part of a value or of the output.
    return match && (match[2] === mark || (!isDoctest && (match[1] ?? "").length <= margin.length)) ? match : undefined;
  };

  const prompts: PlacedPrompt[] = [];
  for (let next = start; next < lines.length;) {
    const line = next;
    const [prefix = "", indent = ""] = promptAt(line) ?? [];
    const brackets = new Brackets(notation);
    const source: string[] = [];
    let part: string | undefined = (lines[line] ?? "").slice(prefix.length).trimStart();
    while (part !== undefined) {
      source.push(part);
      brackets.read(part);
      const following = lines[++next];
      if (following === undefined) break;
      if (CONTINUATION.test(following)) part = following.replace(CONTINUATION, "");
      else part = brackets.isOpen && (brackets.inText || !promptAt(next)) ? dedent(following, indent) : undefined;
    }
    const belowLine = next;
    while (next < lines.length && !promptAt(next)) next++;
    const below = lines.slice(belowLine, next).map((under) => dedent(under, indent));
    while (below.at(-1) === "") below.pop();
    prompts.push({ source: source.join("\n").trimEnd(), below, line, belowLine });
  }
  return { before: lines.slice(0, start), prompts };
}

function dedent(line: string, indent: string): string {
  return line.startsWith(indent) ? line.slice(indent.length) : line.trimStart();
}
