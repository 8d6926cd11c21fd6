import type { AnyNode } from "acorn";
import jsTokens from "js-tokens";
import { Positions } from "../../base/positions.ts";
import { applyEdits, insertAt, type Edit } from "../edits.ts";
import { parseModule, type ParsedModule } from "../module.ts";
import { holds } from "../tree.ts";

/** What keeps a file from parsing. A file that does not parse has no tree, so this goes by tokens and indentation. */
export interface SyntaxSlip {
  kind: "unclosed" | "unopened" | "python" | "functionInClass" | "awaitOutside";
  token: string;
  offset: number;
  /** With it the file parses, or for Python's words gets further. */
  repair?: Edit;
}

interface Token {
  value: string;
  offset: number;
  line: number;
  /** Of its line. */
  indent: number;
  startsLine: boolean;
}

const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);
const PYTHON = new Map(
  Object.entries({
    elif: "else if",
    and: "&&",
    or: "||",
    not: "!",
    is: "===",
    def: "function",
    raise: "throw",
    "#": "//",
  }),
);
const MAX_LENGTH = 50_000;
const MAX_TRIES = 30;

export function syntaxSlipIn({ file, text, problem }: ParsedModule): SyntaxSlip | undefined {
  const failsAt = problem?.offset;
  if (failsAt === undefined || text.length > MAX_LENGTH) return undefined;
  const tokens = tokensOf(text);
  const problemAfter = (edit: Edit): ParsedModule["problem"] => parseModule(file, applyEdits(text, [edit])).problem;
  const near = tokens.filter(({ offset }) => offset <= failsAt + 1);
  const word = near.filter(({ line }) => line === near.at(-1)?.line).find(({ value }) => PYTHON.has(value));
  if (word) {
    const repair = { start: word.offset, end: word.offset + word.value.length, text: PYTHON.get(word.value) ?? "" };
    const further = (problemAfter(repair)?.offset ?? Infinity) > failsAt + repair.text.length;
    if (further || word.value === "def")
      return { kind: "python", token: word.value, offset: word.offset, ...(further && { repair }) };
  }
  const onLine = near.filter(({ line }) => line === near.at(-1)?.line);
  for (const [token, kind] of [
    ["function", "functionInClass"],
    ["await", "awaitOutside"],
  ] as const) {
    const { offset } = onLine.findLast(({ value }) => value === token) ?? {};
    if (offset === undefined) continue;
    const repair = { start: offset, end: offset + token.length, text: " ".repeat(token.length) };
    const without = parseModule(file, applyEdits(text, [repair]));
    const isMethod = (node: AnyNode): boolean =>
      node.type === "MethodDefinition" && node.start > offset && text.slice(repair.end, node.start).trim() === "";
    if (!without.problem && (kind === "awaitOutside" || holds(without.tree, isMethod))) return { kind, token, offset };
  }
  return suspects(tokens, text.length)
    .slice(0, MAX_TRIES)
    .find(({ repair }) => repair && !problemAfter(repair));
}

function tokensOf(text: string): Token[] {
  const positions = new Positions("", text);
  const tokens: Token[] = [];
  let offset = 0;
  for (const { type, value } of jsTokens(text)) {
    if (!/WhiteSpace|LineTerminator|Comment/.test(type)) {
      const { line } = positions.place(offset);
      const margin = /^[ \t]*/.exec(positions.lineText(line))?.[0] ?? "";
      const indent = margin.replaceAll("\t", "    ").length;
      tokens.push({ value, offset, line, indent, startsLine: tokens.at(-1)?.line !== line });
    }
    offset += value.length;
  }
  return tokens;
}

/** Brackets at odds with their partner or with the indentation, in the order in which that shows. */
function suspects(tokens: readonly Token[], length: number): SyntaxSlip[] {
  const found: SyntaxSlip[] = [];
  const open: (Token & { index: number })[] = [];
  const unclosed = ({ value, offset, index, indent, line }: Token & { index: number }, until: number): void => {
    const after = tokens.slice(index + 1, until + 1);
    const block = after.findIndex((token) => token.startsLine && token.indent <= indent);
    const inside = block < 0 ? after : after.slice(0, block + 1);
    const onLine = after
      .filter((token) => token.line === line && /^[{;)\]}]$/.test(token.value))
      .map((token) => token.offset);
    const lineEnd = after.findLast((token) => token.line === line);
    const beforeDedent = block < 0 ? (tokens[until]?.offset ?? length) : (inside.at(-1)?.offset ?? length);
    const last = tokens.findLast((token) => token.offset < beforeDedent);
    const ends = [lineEnd ? lineEnd.offset + lineEnd.value.length : [], last?.value === ";" ? last.offset : []].flat();
    const places =
      value === "{" ? [beforeDedent, ...onLine.toReversed(), ...ends] : [...onLine.toReversed(), ...ends, beforeDedent];
    for (const place of places.slice(0, 6))
      found.push({
        kind: "unclosed",
        token: value,
        offset,
        repair: insertAt(place, (place === length ? "\n" : "") + CLOSERS.get(value)),
      });
  };
  const unopened = ({ value, offset }: Token): unknown =>
    found.push({ kind: "unopened", token: value, offset, repair: { start: offset, end: offset + 1, text: "" } });
  for (const [index, token] of tokens.entries()) {
    if (CLOSERS.has(token.value)) open.push({ ...token, index, indent: indentOfHead(tokens, index) });
    if (![...CLOSERS.values()].includes(token.value) || found.length > MAX_TRIES) continue;
    const opener = open.pop();
    const shift = opener && token.startsLine ? token.indent - opener.indent : 0;
    const isOther = opener && CLOSERS.get(opener.value) !== token.value;
    if (opener && (isOther || shift < 0)) unclosed(opener, index);
    if (!opener || isOther || shift > 0) unopened(token);
  }
  for (const opener of open.toReversed().slice(0, MAX_TRIES)) unclosed(opener, tokens.length);
  return found;
}

/** The brace after a condition of several lines belongs to the line on which that began. */
function indentOfHead(tokens: readonly Token[], index: number): number {
  let start = index;
  if (tokens[index]?.value === "{" && tokens[index - 1]?.value === ")") {
    let depth = 0;
    do depth += { ")": 1, "(": -1 }[tokens[--start]?.value ?? ""] ?? 0;
    while (depth > 0 && start > 0);
  }
  return tokens[start]?.indent ?? 0;
}
