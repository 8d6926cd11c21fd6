import jsTokens, { type Token } from "js-tokens";
import { escapeMarkup } from "./escape.ts";

const KEYWORDS = new Set(
  `abstract as async await break case catch class const continue declare default delete do else enum export extends
  finally for from function if implements import in instanceof interface keyof let new of private protected public
  readonly return satisfies static super switch this throw try type typeof var void while yield`.split(/\s+/),
);
const CONSTANTS = new Set(["true", "false", "null", "undefined", "NaN", "Infinity"]);

/** The tokenizer's patterns can overflow the stack on a huge token, so longer code stays plain. */
const MAX_LENGTH = 100_000;

/** The markup of each line of the source. */
export function highlight(source: string): string[] {
  if (source.length > MAX_LENGTH) return escapeMarkup(source).split("\n");
  let markup = "";
  let plain = "";
  let member = false;
  for (const token of jsTokens(source)) {
    const style = member && token.type === "IdentifierName" ? undefined : styleOf(token);
    member = token.value === "." || token.value === "?.";
    if (style === undefined) {
      plain += token.value;
      continue;
    }
    const open = `<span class="${style}">`;
    markup += `${escapeMarkup(plain)}${open}${escapeMarkup(token.value).replaceAll("\n", `</span>\n${open}`)}</span>`;
    plain = "";
  }
  return (markup + escapeMarkup(plain)).split("\n");
}

function styleOf({ type, value }: Token): string | undefined {
  if (type === "IdentifierName") return KEYWORDS.has(value) ? "k" : CONSTANTS.has(value) ? "n" : undefined;
  if (type === "NumericLiteral") return "n";
  if (type.endsWith("Comment")) return "c";
  return type.endsWith("Literal") || type.includes("Template") ? "s" : undefined;
}
