import { namesException, startsTraceback } from "../../../notations/python/traceback.ts";
import { applyEdits, type Edit } from "../../../source/edits.ts";
import type { Example } from "./example.ts";
import { withoutStrings } from "./prose.ts";
import { readCode, readValue } from "./reading.ts";

/** Takes off the marks that consoles and authors put before a value, and writes Sets and Maps as code. */
export function unmark(example: Example): void {
  const [, code, remark] = /^(.*\);?)\s*\/\/ *(?:=>|->|→|returns?|geeft)? *(.+)$/.exec(example.source) ?? [];
  if (example.below.length === 0 && code && remark && readValue(remark, "typescript")) {
    Object.assign(example, { source: code, below: [remark], belowLines: [example.line] });
  }
  const text = collectionsAsCode(example.below.join("\n").replace(/^(?:\/\/ *(?:=>|->|→)?|=>|->|→|<·?|←) */, ""));
  if (readValue(text, "typescript")) example.below = text.split("\n");
}

/** Writes what a console showed as a transcript wants it: `|` before printed lines, `Uncaught` before an exception. */
export function toTranscript(example: Example, printsText: boolean): void {
  const below = example.below.filter((line) => !startsTraceback(line) && !/^\s+at .*:\d+\)?$|^Thrown:$/.test(line));
  const printed = (lines: string[]): string[] => lines.map((line) => `| ${line}`.trimEnd());
  const text = below.join("\n");
  const thrown = below.findIndex((line) => /^Uncaught\b/.test(line) || (!printsText && namesException(line)));
  if (below.length === 0 || (text.startsWith("| ") && !/\|$/m.test(text))) return;
  if (thrown >= 0) {
    const [first = "", ...rest] = below.slice(thrown);
    example.below = [
      ...printed(below.slice(0, thrown)),
      `Uncaught ${first.replace(/^Uncaught ?/, "")}`.trim(),
      ...rest,
    ];
  } else if (printsText || !(readValue(text, "typescript") || isUnreadableValue(text))) {
    example.below = printed(below.at(-1) === "undefined" ? below.slice(0, -1) : below);
  } else if (text === "undefined" && !readCode(example.source, "typescript")?.result) {
    example.below = [];
  }
}

/** Such as `Point { x: 1 }` and `[ 1, ... 99 more items ]`, which nothing printed. */
const isUnreadableValue = (text: string): boolean =>
  /^[A-Z]\w* \{[^]*\}$|^\[(Function|Object|class)|\.\.\..*[\]}]$/.test(text);

/** `Set(2) { 1, 2 }` and `Map(1) { 'a' => 1 }`, at any depth. */
function collectionsAsCode(text: string): string {
  const edits: Edit[] = [];
  const open: { kind: string; isEmpty: boolean }[] = [];
  const masked = withoutStrings(text);
  for (const { 0: token, 1: kind, index } of masked.matchAll(
    /\b(Set|Map) ?(?:\(\d+\) ?)?\{\s*|[{[(]|\s*[}\])]| ?=>|,\s*/g,
  )) {
    const replace = (by: string): number => edits.push({ start: index, end: index + token.length, text: by });
    const inMap = open.at(-1)?.kind === "Map";
    if (kind) {
      const isEmpty = masked[index + token.length] === "}";
      open.push({ kind, isEmpty });
      replace(`new ${kind}([${kind === "Map" && !isEmpty ? "[" : ""}`);
    } else if ("{[(".includes(token)) open.push({ kind: "", isEmpty: false });
    else if (/[}\])]/.test(token)) {
      const closed = open.pop();
      if (closed?.kind) replace(inMap && !closed.isEmpty ? "]])" : "])");
    } else if (inMap) replace(token.startsWith(",") ? "], [" : ",");
  }
  return applyEdits(text, edits);
}
