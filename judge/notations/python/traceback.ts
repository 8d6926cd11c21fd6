import type { ExpectedException } from "../../model/plan.ts";
import type { Signatures } from "../../source/types/signatures.ts";
import { NotationError } from "../notation.ts";

export const startsTraceback = (line: string): boolean =>
  /^\s*Traceback \((most recent call|innermost) last\):?\s*$/.test(line);

/** An exception's last line, which statements sometimes print without the header. */
export const namesException = (line: string): boolean =>
  /^([a-z_]\w*\.)*([A-Z]\w*)?(Error|Exception)(: |:?$)|^StopIteration$/.test(line);

/** Reads the exception from `lines`, starting at `start`. */
export function readException(lines: string[], start: number, signatures: Signatures): ExpectedException {
  const index = lines.findIndex((line, at) => at >= start && !startsTraceback(line) && /^[\p{L}_]/u.test(line));
  const [, written = "", first] = /^(?:\w+\.)*([\p{L}\w]+)(?::\s?(.*))?$/u.exec(lines[index]?.trimEnd() ?? "") ?? [];
  if (!written) {
    throw new NotationError("this traceback does not end with an exception", {
      below: index < 0 ? start : index,
      remedy: "End it with a line such as `ValueError: the message`.",
    });
  }
  const rest = lines.slice(index + 1);
  const prose = first === undefined && rest.length > 0 ? 0 : rest.findIndex((line) => line.trim() === "");
  if (prose >= 0) {
    const remedy = "Remove the text after the exception. A blank line in a message is written <BLANKLINE>.";
    throw new NotationError("text follows the exception", { below: index + 1 + prose, remedy });
  }
  const text = [first ?? "", ...rest].map((line) => (line.trim() === "<BLANKLINE>" ? "" : line)).join("\n");
  const name = keptName(written, signatures);
  // Python prints the message of a KeyError in quotes.
  const message = written === "KeyError" ? text.replace(/^'([^'\\]*)'$/, "$1") : text;
  return { ...(name && { name }), ...(message !== "" && message !== "..." && { message }) };
}

/** Most of Python's exceptions have no twin in JavaScript, so a name counts only if the reference can throw it. */
function keptName(name: string, { classes, words }: Signatures): string | undefined {
  const asserts = ["assert", "node:assert", "assert/strict", "node:assert/strict"].some((word) => words.has(word));
  const shared = name === "AssertionError" || name === "TypeError";
  return classes.has(name) || (shared && words.has(name)) || (name === "AssertionError" && asserts) ? name : undefined;
}
