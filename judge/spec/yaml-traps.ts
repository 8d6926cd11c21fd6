import type { YAMLError } from "yaml";
import type { Positions } from "../base/positions.ts";
import type { Problem } from "../base/problem.ts";

export const CURLY_QUOTE: RegExp = /[‘’‚“”„]/;
export const STRAIGHTEN = `Use straight quotes: " or '.`;
export const QUOTE_IT = "Put the whole value in quotes, or write it on the next line after `|`.";

const NO_BREAK_SPACE = { message: "YAML does not read a no-break space as a space", remedy: "Type an ordinary space." };

/** The value on a line, after any dashes and the first key. */
function valueOn(line: string): string {
  return line.replace(/^\s*(?:- +)*(?:(?:[\w./ ,-]{1,200}|\[[\w, ]{1,200}\]): +)?/, "");
}

/** The parser names what it could not do. This names what the author did, where the line shows it. */
export function explainSyntaxError(positions: Positions, { code, pos: [offset], message: reason }: YAMLError): Problem {
  const place = positions.place(Math.min(offset, positions.source.trimEnd().length));
  const line = positions.lineText(place.line).slice(0, 2000);
  const value = valueOn(line);
  const at = (index: number, message: string, remedy: string): Problem => ({
    ...place,
    column: index + 1,
    message,
    remedy,
  });
  const valueAt = line.length - value.length;

  if (line.startsWith("```")) return at(0, "this is a Markdown code fence, not YAML", "Remove both fence lines.");
  if (/^ *\t/.test(line))
    return at(line.indexOf("\t"), "YAML does not allow a tab in indentation", "Indent with spaces.");
  const noBreak = line.search(/(?<=^ *-?|:)\u00a0/);
  if (noBreak >= 0) return at(noBreak, NO_BREAK_SPACE.message, NO_BREAK_SPACE.remedy);
  if (code === "MULTILINE_IMPLICIT_KEY" || reason.startsWith("Implicit map keys"))
    return at(valueAt, "this line is not a key with a value", "Put a colon and a space after the key.");
  if (/^>{1,3} *[^\s#+-]/.test(value)) {
    const remedy = "Write `- |` or `transcript: |`, and indent every line of the transcript equally below it.";
    return at(valueAt, "YAML reads this `>` as its own syntax, because it is not inside a `|` block", remedy);
  }
  const question = line.search(/(?<=: +)\? *([,}#]|$)/);
  if (question >= 0) return at(question, "YAML reads a bare ? as its own syntax", 'Write "?".');
  if (CURLY_QUOTE.test(line))
    return at(line.search(CURLY_QUOTE), "YAML does not read curly quotes as quotes", STRAIGHTEN);
  if (/^[^"'[{|>]/.test(value) && /:( |$)/.test(value) && valueAt > line.search(/[^\s-]/)) {
    return at(
      valueAt + value.search(/:( |$)/),
      "YAML reads the `: ` in this value as the start of a mapping",
      QUOTE_IT,
    );
  }
  if (code === "BAD_DQ_ESCAPE") {
    return {
      ...place,
      message: "YAML does not know this escape",
      remedy: "Double the backslash, or use single quotes.",
    };
  }
  const open = code === "MISSING_CHAR" ? unclosedQuote(positions, place.line) : undefined;
  if (open) return open;
  if (/^[!&*`@%]|^\[.*[[\]].*\]|^\[.*\] *[^\s#]|^"[^"]*" *[^\s#:]|^'[^']*' *[^\s#:']/.test(value)) {
    return at(valueAt, `YAML reads the ${value[0]} that starts this value as its own syntax`, QUOTE_IT);
  }
  // With one after its colon a key is plain text, and the parser fails only further down.
  const earlier = positions.source.slice(0, offset).search(/\u00a0(?<=^[ -]{0,200}\w{1,50}:.)/m);
  if (earlier >= 0) return { ...positions.place(earlier), ...NO_BREAK_SPACE };
  const remedy =
    code === "BAD_INDENT" ? "Line it up with the lines beside it, and close any quote or bracket above it." : undefined;
  return { ...place, message: `invalid YAML: ${reason}`, remedy };
}

/** The parser notices an open quote only on a later line. */
function unclosedQuote(positions: Positions, before: number): Problem | undefined {
  for (let number = before; number >= Math.max(1, before - 3); number--) {
    const line = positions.lineText(number).slice(0, 2000);
    const value = valueOn(line);
    if (!/^"(?:[^"\\]|\\.)*$|^'(?:[^']|'')*$/.test(value)) continue;
    const place = { file: positions.file, line: number, column: line.length - value.length + 1 };
    return { ...place, message: "this quote is never closed", remedy: `End the value with ${value[0]}.` };
  }
  return undefined;
}
