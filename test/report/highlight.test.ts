import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeMarkup } from "../../judge/report/html/escape.ts";
import { highlight } from "../../judge/report/html/highlight.ts";

const withoutSpans = (line) => line.replace(/<span class="\w">([^<]*)<\/span>/g, "$1");

test("marks keywords, literals and comments, and closes each on its line", () => {
  expect(highlight("return a.of < 1 /* x\ny */")).toEqual([
    '<span class="k">return</span> a.of &lt; <span class="n">1</span> <span class="c">/* x</span>',
    '<span class="c">y */</span>',
  ]);
});

test("keeps any text as it is", () => {
  const unit = fc.constantFrom(..."`'\"/*\\{}[]<>&\n 1a😀".match(/./gsu), "${", "if");
  const property = fc.property(fc.string({ unit, maxLength: 60 }), (source) => {
    expect(highlight(source).map(withoutSpans)).toEqual(escapeMarkup(source).split("\n"));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each(["`${", "/[", "/*", '"\\', "(", "0", "1_", "\\u{", "a"])(
  "gets through a source of nothing but %s",
  (piece) => {
    const source = piece.repeat(99_999 / piece.length);
    expect(withoutSpans(highlight(source)[0]) === escapeMarkup(source)).toBe(true);
  },
);
