import type { Notation } from "../../../notations/brackets.ts";
import type { Example } from "./example.ts";
import { withoutStrings } from "./prose.ts";
import { parses } from "./reading.ts";

const SIGNS = {
  python: {
    language: /^py/,
    source: /\b(True|False|None|lambda)\b|^(print|len|sorted)\(|[(,] *\w+=[^=>]|[(,[=] *\([^()]*,[^()]*\)(?! *=>)/,
    below: /^(True|False|None|set\(\)|\(.*,.*\))$|^Traceback/,
  },
  typescript: {
    language: /^(js|ts|javascript|typescript|node)$/,
    source: /\b(true|false|null|undefined|const|let|var|new|console)\b|=>|===|;$/,
    below: /^(true|false|null|undefined)$|^(Uncaught|new |(Set|Map)(\(\d+\))? \{)|\{ ?[a-z]\w*:/,
  },
};

/** Some statements for JavaScript use Python's prompt, so the code weighs more than the mark. */
export function detectNotation(examples: Example[]): Notation {
  const score = (notation: Notation): number =>
    examples
      .flatMap(({ source, below, language, mark }) => [
        SIGNS[notation].language.test(language) ? 0.5 : 0,
        (mark === ">>>") === (notation === "python") ? 0.01 : 0,
        Number(SIGNS[notation].source.test(withoutStrings(source))),
        Number(SIGNS[notation].below.test(withoutStrings(below[0] ?? ""))),
        Number(parses(source, notation)),
      ])
      .reduce((sum, points) => sum + points, 0);
  return score("python") > score("typescript") ? "python" : "typescript";
}
