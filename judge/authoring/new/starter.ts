import { SCHEMA_POINTER, type Draft } from "./draft.ts";

const TABS = `tabs:
  - tab: largest
    cases:
      # A case is a transcript: under each prompt stands its value or its exception.
      - |
        > largest([3, 9, 4])
        9
        > largest([-7, -1])
        -1
        > largest([])
        Uncaught RangeError: empty list
    properties:
      # On generated inputs, a submission must do what solution.ts does.
      - given:
          numbers: list(int(-99, 99), 1, 8)
        call: largest(numbers)
`;

const SOLUTION = `export function largest(numbers: number[]): number {
  if (numbers.length === 0) throw new RangeError("empty list");
  return Math.max(...numbers);
}
`;

const DESCRIPTION = `Write a function \`largest\` that takes an array of numbers and returns the largest one. For an empty array, it
throws a \`RangeError\` with the message \`empty list\`.

\`\`\`console?lang=javascript&prompt=>
> largest([3, 9, 4])
9
> largest([])
Uncaught RangeError: empty list
\`\`\`
`;

/** A small exercise that works as it is, to edit into one's own. */
export function starterDraft(name: string): Draft {
  return {
    files: {
      "spec.yaml": `${SCHEMA_POINTER}\nformat: 1\ntitle: ${JSON.stringify(name)}\n${TABS}`,
      "solution.ts": SOLUTION,
      "description.en.md": DESCRIPTION,
    },
    notes: [],
    todo: ["Put your own task in description.en.md, its answer in solution.ts and its cases in spec.yaml."],
  };
}
