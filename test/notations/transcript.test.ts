import { expect, test } from "vitest";
import { splitTranscript } from "../../judge/notations/transcript.ts";

test("gives each prompt its lines, without the margin", () => {
  expect(splitTranscript("Example\n  > a\n  1  \n\n  >> b\n  ... .c\n  [\n    2]\n  >>> d\n", "typescript")).toEqual({
    before: ["Example"],
    prompts: [
      { source: "a", below: ["1"], line: 1, belowLine: 2 },
      { source: "b\n.c", below: ["[", "  2]"], line: 4, belowLine: 6 },
      { source: "d", below: [], line: 8, belowLine: 9 },
    ],
  });
});

test.each([
  ["typescript", "f([1,\n  2], {\n\n  ...rest })"],
  ["typescript", `f("(", '[', "\\"{")`],
  ["typescript", "f() // (it's"],
  ["typescript", "f(/* )\n) */ 1)"],
  ["typescript", "f(`a ${g({ b: `)` })}\n> (`)"],
  ["typescript", `f(/[("/]\\)/g, a / (b / 2))`],
  ["typescript", "f(this.#a,\n1)"],
  ["typescript", 'f("never closed)'],
  ["python", "f(7 // 2,\n3)"],
  ["python", "f() # ("],
  ["python", "f('''a)\n'b''')"],
  ["python", "1 + \\\n2"],
] as const)("in %s, %j is one source", (notation, source) => {
  const { prompts } = splitTranscript(`> ${source}\nvalue\n> next`, notation);
  expect(prompts).toMatchObject([{ source, below: ["value"] }, { source: "next" }]);
});

test("a bracket that stays open ends at the next prompt", () => {
  expect(splitTranscript("> f(1\n> g()", "typescript").prompts.map(({ source }) => source)).toEqual(["f(1", "g()"]);
});

test("an indented quotation in a doctest's output is no prompt", () => {
  expect(splitTranscript(">>> f()\n  > quoted", "python").prompts).toMatchObject([{ below: ["  > quoted"] }]);
});
