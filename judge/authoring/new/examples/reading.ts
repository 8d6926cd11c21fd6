import type { Notation } from "../../../notations/brackets.ts";
import { NotationError } from "../../../notations/notation.ts";
import { readPython } from "./read-python.ts";
import { readTypeScript } from "./read-typescript.ts";
import { termsIn, type Reading, type Term } from "./term.ts";

/** Undefined for text that is not code in this notation. */
export function readCode(source: string, notation: Notation): Reading | undefined {
  try {
    return notation === "python" ? readPython(source) : readTypeScript(source);
  } catch (error) {
    if (error instanceof NotationError || error instanceof RangeError) return undefined;
    throw error;
  }
}

export const parses = (source: string, notation: Notation): boolean => readCode(source, notation) !== undefined;

const BUILDER = /^(\p{Lu}.*|set|frozenset|float|range|dict|list|tuple)$/u;

/** Text as a value that a prompt could show: literals and constructors, and no calculation or loose word. */
export function readValue(text: string, notation: Notation): Term | undefined {
  const reading = readCode(notation === "python" ? text : `(${text.replace(/;$/, "")}\n)`, notation);
  if (!reading?.result || reading.terms.length > 1) return undefined;
  const terms = termsIn(reading.result);
  const builders = new Set(terms.flatMap((term) => (term.kind === "call" ? [term.callee] : [])));
  const isPlain = (term: Term): boolean =>
    term.kind === "name"
      ? /^(inf|nan)$/.test(term.name) || (builders.has(term) && BUILDER.test(term.name))
      : !/^(other|member|index|await|function)$/.test(term.kind);
  return terms.every(isPlain) ? reading.result : undefined;
}
