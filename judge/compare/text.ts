export interface TextRules {
  looseLineEnds?: boolean | undefined;
  anyOrder?: boolean;
}

/** The form in which output is compared: its last line may lack its newline. */
export function comparable(text: string, { looseLineEnds, anyOrder }: TextRules = {}): string {
  const whole = text.endsWith("\n") ? text.slice(0, -1) : text;
  if (!looseLineEnds && !anyOrder) return whole;
  const lines = whole.split("\n").map((line) => (looseLineEnds ? withoutLastSpaces(line) : line));
  return (anyOrder ? lines.sort() : lines).join("\n");
}

/** A loop, because a pattern anchored at the end takes quadratic time on a line of spaces. */
function withoutLastSpaces(line: string): string {
  let end = line.length;
  while (line[end - 1] === " " || line[end - 1] === "\t") end--;
  return line.slice(0, end);
}

export function sameText(expected: string, actual: string, rules: TextRules): boolean {
  // An empty line is something, and no output is not.
  return (expected === "") === (actual === "") && comparable(expected, rules) === comparable(actual, rules);
}
