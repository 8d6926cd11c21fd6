const HEADING =
  /^(?:#+ *|\*\*)?(?:(?:voorbeeld(?:en)?|examples?|bronnen|resources|epiloog|epilogue|opgave|assignment)(?: \d+)?):?(?:\*\*)?$|^#{2,} \S/i;

export const isHeading = (line: string): boolean => HEADING.test(line.trim());

export function isSentence(text: string): boolean {
  const words = text.match(/(?<!\S)\p{L}{2,}[,.:]?(?!\S)/gu)?.length ?? 0;
  return words >= 8 || (words >= 3 && /^\s*\p{Lu}.*[.:]$/u.test(text));
}

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const SCALAR = new RegExp(
  String.raw`^(?:${STRING}|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|True|False|None|true|false|null|undefined)`,
);

/** Blanks the insides of strings, and keeps every position. */
export const withoutStrings = (code: string): string =>
  code.replace(new RegExp(STRING, "g"), (text) => `"${"_".repeat(text.length - 2)}"`);

/** Splits text that starts like a value, in either notation, after that value. */
export function leadingValue(text: string): { value: string; rest: string } | undefined {
  const at = (end: number): { value: string; rest: string } => ({ value: text.slice(0, end), rest: text.slice(end) });
  const scalar = SCALAR.exec(text);
  if (scalar) return at(scalar[0].length);
  if (!/^(?:(?:new )?\w+\(|[([{])/.test(text)) return undefined;
  let depth = 0;
  for (const { 0: bracket, index } of withoutStrings(text).matchAll(/[()[\]{}]/g)) {
    depth += "([{".includes(bracket) ? 1 : -1;
    if (depth === 0) return at(index + 1);
  }
  return undefined;
}
