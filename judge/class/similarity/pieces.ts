import jsTokens from "js-tokens";

const MIN_LENGTH = 6000;
const MAX_LENGTH = 25_000;
const DECLARES = /^(export|async|function|class|const|let|var|interface)$/;

/** Cuts a long file between its top-level declarations, so that no single parse holds up the process. */
export function* piecesOf(text: string): Generator<{ start: number; text: string }> {
  let [start, offset, depth] = [0, 0, 0];
  let [previous, isOnNewLine] = ["", false];
  for (const { type, value } of text.length > MIN_LENGTH ? jsTokens(text) : []) {
    const isBetween = depth === 0 && DECLARES.test(value) && (isOnNewLine || previous === ";" || previous === "}");
    if (offset - start >= (isBetween ? MIN_LENGTH : MAX_LENGTH)) {
      yield { start, text: text.slice(start, offset) };
      start = offset;
    }
    offset += value.length;
    if (type === "Punctuator" && "([{".includes(value)) depth++;
    if (type === "Punctuator" && ")]}".includes(value)) depth--;
    if (type !== "WhiteSpace") [previous, isOnNewLine] = [value, type === "LineTerminatorSequence"];
  }
  yield { start, text: text.slice(start) };
}
