import fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, it } from "vitest";
import { descriptionMarkup } from "../../../judge/server/pages/description.ts";
import { readDescription } from "../../../judge/spec/description.ts";
import { workspace } from "../../support/workspace.ts";

const draw = (text: string, kind = "md") =>
  descriptionMarkup({ files: { [`description.${kind}`]: text }, text }, "en", "/media/x");
const elementsOf = (markup: string) => DomUtils.findAll(() => true, parseDocument(markup));
const formulasOf = (markup: string) =>
  elementsOf(markup)
    .filter(({ name }) => name === "annotation")
    .map((annotation) => DomUtils.textContent(annotation).trim());

it.each([
  ["Take $a_i * b_i * c_i$, or $x < 3$.", ["a_i * b_i * c_i", "x < 3"], false],
  ["$$n$$ is a count, and so is\n\n$$m$$ here.", ["n", "m"], false],
  [String.raw`Both \(\{a\}\) and \\(b\\), for $5 and $2n$.`, [String.raw`\{a\}`, "b", "2n"], false],
  ["| a |\n| - |\n| $x^2$ |", ["x^2"], false],
  ["$$a^2$$", ["a^2"], true],
  ["So:\n$$\na\n- b\n$$\nThat is all.", ["a\n- b"], true],
  ["- So:\n\n  \\[\n  a \\\\ b\n  \\]", ["a \\\\ b"], true],
])("finds the formulas in %j", (text, formulas, isApart) => {
  expect(formulasOf(draw(text))).toEqual(formulas);
  expect(draw(text).includes("katex-display")).toBe(isApart);
});

it.each([
  "It costs $5 or $10.",
  "From $5-$10, or ($3) and ($4).",
  "Pay 5$ or 10$.",
  "US$5, or $6 in CA$.",
  "The signs $ and $.",
  String.raw`Write \$x\$ for it.`,
  "Pay $5 for `$x$`, or `$$y$$`.",
  "```\n$ node a.js $x$\n```",
])("leaves the dollars in %j", (text) => {
  const shown = DomUtils.textContent(parseDocument(draw(text))).trim();
  expect(shown).toBe(text.replace(/[`\\]/g, "").trim());
});

it("draws an HTML page with its formulas, and survives a wrong one", () => {
  const page = String.raw`<!DOCTYPE html><html><head><title>T</title><style>p {}</style></head>
    <body><h1>Sum</h1><p>$$a &lt; b$$ or \[c\]<p>$$\frac{$$</body></html>`;
  const markup = draw(page, "html");
  expect(markup).toMatch(/^<h2>Sum<\/h2><p>/);
  expect(formulasOf(markup)).toEqual(["a < b", "c"]);
  expect(markup).toContain("katex-error");
});

it("highlights code, and keeps all of its text", () => {
  expect(draw("```ts\nconst [removed] = '<b>';\n```")).toBe(
    '<pre><code><span class="k">const</span> [removed] = <span class="s">&#39;&lt;b&gt;&#39;</span>;\n</code></pre>',
  );
  expect(draw("Give an Array<number> in main.py.\n{: .callout}")).toBe(
    "<p>Give an Array&lt;number&gt; in main.py.\n</p>",
  );
});

it("takes the reader's language, then a page without one, then any", () => {
  const read = (names: string[], language) => {
    const folder = workspace(Object.fromEntries(names.map((name) => [`description.${name}`, `<p>${name}</p>`])));
    return descriptionMarkup(readDescription(folder), language, "");
  };
  expect(read(["en.md", "nl.html"], "nl")).toBe("<p>nl.html</p>");
  expect(read(["en.md", "md"], "nl")).toBe("<p>md</p>");
  expect(read(["fr.md"], "en")).toBe("<p>fr.md</p>");
  expect(read([], "en")).toBe("");
});

it("shows the exercise's own pictures, and links to all others", () => {
  const page = `![own](./media/caf%C3%A9.png) ![own](<media/café.png>) ![far](https://example.org/a.png) ![gone](b.png)
[spec](spec.yaml) <video><source src="//example.org/v.mp4"></video> <iframe src="https://example.org/v" title="film"></iframe>`;
  const folder = workspace({
    "description/description.en.md": page,
    "description/media/café.png": "x",
    "spec.yaml": "",
  });
  expect(descriptionMarkup(readDescription(folder), "en", "/media/x")).toBe(
    `<p>${'<img alt="own" src="/media/x/media/caf%C3%A9.png"> '.repeat(2)}<a href="https://example.org/a.png">far</a> gone
<a>spec</a> <a href="https://example.org/v.mp4">//example.org/v.mp4</a> <a href="https://example.org/v">film</a></p>`,
  );
});

it("lets no mix of HTML run, load, or reach outside the description", () => {
  const pieces =
    String.raw`<script>|</script>|<style>|</article>|</div>|<div id="submit" class="pane">|<a href="javascript:x()">
|<a href=" JAVA&#83;CRIPT:x">|<a href="data:image/svg+xml,x">|<img src=x onerror=x()>|<img src="https://example.org/a">
|<svg onload=x()>|</svg>|<p style="position:fixed;background:url(//example.org)">|<form action=/out>|<button>|<!--|-->
|<iframe src=/staff>|<base href=//example.org>|$\href{javascript:x}{y}$|"|'|<|>|<a title="|<source src=//example.org>`.split(
      "|",
    );
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 8 }),
      fc.constantFrom("md", "html"),
      (parts, kind) => {
        const markup = draw(parts.join(""), kind);
        expect(markup).not.toMatch(/<\/?(script|style|form|button|iframe|base|article)/);
        expect(markup.split("</div>").length).toBe(markup.split("<div").length);
        for (const { attribs } of elementsOf(markup)) {
          expect(Object.keys(attribs).join(" ")).not.toMatch(/\bon/);
          expect(attribs.href ?? "https:").toMatch(/^https:/);
          expect(attribs.src ?? "data:image/").toMatch(/^data:image\//);
          expect(attribs.style ?? "").not.toMatch(/url|fixed/);
          expect(`${attribs.id} ${attribs.class}`).not.toMatch(/^submit|pane/);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

it("has the pictures with brackets or escapes in their names, and none from a comment", () => {
  const folder = workspace({
    "description.md": "![](<fig (1).png>) ![](caf%C3%A9.png) <!-- ![](answer.png) --> ![](last.png)",
    ...Object.fromEntries(["fig (1)", "café", "answer", "last"].map((name) => [`${name}.png`, "x"])),
  });
  expect(descriptionMarkup(readDescription(folder), "en", "").match(/(?<=src=")[^"]+/g)).toEqual([
    "/fig%20(1).png",
    "/caf%C3%A9.png",
    "/last.png",
  ]);
  expect(Object.keys(readDescription(folder).files)).not.toContain("answer.png");
});
