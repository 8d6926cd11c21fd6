import { join } from "node:path";
import fc from "fast-check";
import { parse as load } from "yaml";
import { expect, test } from "vitest";
import { draftFromStatement } from "../../judge/authoring/new/from-statement.ts";
import { workspace, writeFiles } from "../support/workspace.ts";

async function draft(name: string, text: string, beside = {}, folder = workspace()) {
  writeFiles(folder, { [name]: text, ...beside });
  const { files, notes } = await draftFromStatement(join(folder, name), "demo");
  const spec = load(files["spec.yaml"] as string);
  return {
    files,
    spec,
    cases: spec.tabs.flatMap((tab) => tab.cases),
    stub: files["solution.ts"],
    notes: notes.map(({ line, message }) => `${line}: ${message}`),
  };
}

test.each([
  ["a fence", "a.md", "> A quote.\n> f(x) is no call.\n\n```console?lang=python\n>>> f('a_b', 2 * 3)\n[1]\n```\nMore."],
  ["a fence in a list", "a.md", "- Try:\n\n  ~~~\n  >>> f('a_b', 2 * 3)\n  [1]\n  ~~~"],
  ["a fence in a quote", "a.md", "> ```\n> >>> f('a_b', 2 * 3)\n> [1]\n> ```"],
  ["a quote", "a.md", "> >>> f('a_b', 2 * 3)\n> [1]\n\nMore."],
  ["an indented block", "a.md", "Try:\n\n    >>> f('a_b', 2 * 3)\n    [1]\n\nMore."],
  ["escapes", "a.md", "\\>\\>\\> f('a\\_b', 2 \\* 3)<br>\n\\[1\\]\n\nMore."],
  ["HTML in Markdown", "a.md", "Try:\n<pre>\n&gt;&gt;&gt; <b>f('a_b', 2 * 3)</b>\n\n[1]</pre>\nMore."],
  ["a docstring", "a.md", "```python\ndef f(*a):\n    '''\n    >>> f('a_b', 2 * 3)\n    [1]\n    '''\n    pass\n```"],
  ["<pre>", "a.html", "<pre>&gt;&gt;&gt; <strong>f('<a href=x>a_b</a>', 2 * 3)</strong>\n[1]</pre><p>More.</p>"],
  ["<br>", "a.html", "<p><code>&gt;&gt;&gt;&nbsp;f(&#39;a_b&#39;, 2 * 3)<br>\n[1]</code></p>\n<p>More.</p>"],
  ["paragraphs", "a.html", "<p>&gt;&gt;&gt; f('a_b',\n   2 * 3)</p><p>[1]</p><p>More.</p>"],
  ["text", "a.txt", "Example>>> f('a_b', 2 * 3)\n[1]\n\nMore."],
])("an example is found in %s", async (_, name, text) => {
  const { cases, notes, spec } = await draft(name, text);
  expect([spec.notation, cases, notes]).toEqual(["python", [">>> f('a_b', 2 * 3)\n[1]\n"], []]);
});

test.each([
  ["> f([1,\n  2])\n3", "> f([1,\n...   2])\n3"],
  [">>> f(null)\ntrue", "> f(null)\ntrue"],
  ["> f(1)\n> 2", "> f(1)\n2"],
  ["> f(1) // => 2", "> f(1)\n2"],
  [">> f(1)\nRangeError: too small", "> f(1)\nUncaught RangeError: too small"],
  ["> console.log(f(1))\n1\nundefined", "> console.log(f(1))\n| 1"],
  [
    "> f(1)\nMap(2) { 'a' => Set(1) { 1 }, 'b' => [ 1, 2 ] }",
    "> f(1)\nnew Map([['a', new Set([1])], ['b', [ 1, 2 ]]])",
  ],
])("a console's %j becomes a transcript", async (text, transcript) => {
  const { cases, notes, spec } = await draft("a.txt", text);
  expect([spec.notation, cases, notes]).toEqual(["typescript", [`${transcript}\n`], []]);
});

test.each([
  [">>> f(1)\n3The sum is odd.", "2: prose is glued", ">>> f(1)\n3\n"],
  [">>> f(1)\n'a'2", "2: a footnote's number", ">>> f(1)\n'a'\n"],
  [">>> f(1)\nTrue\nSo it holds.", "3: prose follows", ">>> f(1)\nTrue\n"],
  [">>> f(1)\nValueError: oddThe number must be even.", "2: prose is glued", ">>> f(1)\nValueError: odd\n"],
  [">>> f(1)\n3 apples", "2: this is not a value", ">>> f(1)\n3 apples\n"],
  [">>> f(‘a’)\n1", "1: curly quotes", ">>> f('a')\n1\n"],
  [">>> f(1)\n<generator object f at 0x10>", "2: `?` stands in", ">>> f(1)\n?\n"],
  [">>> f(1)\n1\n>>> f(y)\n2", "3: no example sets y", ">>> f(1)\n1\n"],
  [">>> f(1)\n1\n>>> Some name", "3: this prompt looks like input", ">>> f(1)\n1\n"],
  ["Write twice.\n>>> twice1(2)\n4", "2: twice1 may be twice", ">>> twice1(2)\n4\n"],
  ["Name?\n>>> Ada\n>>> 3\nAda is 3", "2: this prompt looks like input", { stdin: "Ada\n3\n", stdout: "Ada is 3\n" }],
])("what is doubtful in %j is reported and marked", async (text, note, only) => {
  const { cases, notes, files } = await draft("a.txt", text);
  expect([cases, notes]).toEqual([[only], [expect.stringContaining(note)]]);
  expect(files["spec.yaml"]).toContain(`# CHECK line ${note}`);
});

test("a prompt without a translation stays as a comment, with those that need it", async () => {
  const { cases, notes, files } = await draft("a.txt", ">>> t = type(f(1))\n>>> f(t)\n2\n>>> f(3)\n4");
  expect(cases).toEqual([">>> f(3)\n4\n"]);
  expect(notes).toEqual([expect.stringMatching(/^1: .*type/), "2: this prompt needs t, from line 1"]);
  expect(files["spec.yaml"]).toMatch(/# +>>> t = type\(f\(1\)\)[^]*# +>>> f\(t\)\n +# +2/);
});

test("a footnote in HTML is placed on its line, and a file beside the statement is copied", async () => {
  const html = "<h1>Words</h1>\n<pre>\n&gt;&gt;&gt; f(1)\n1\n&gt;&gt;&gt; f('a.txt<sup>3</sup>')\n2</pre>";
  const { cases, notes, files, spec } = await draft("a.html", html, { "media/a.txt": "x" });
  expect([spec.title, cases[1], String(files["files/a.txt"])]).toEqual(["Words", ">>> f('a.txt')\n2\n", "x"]);
  expect(notes).toEqual([expect.stringMatching(/^5: the raised 3/)]);
});

test.each([">>> f(1, default=0)\n1\n", ">>> print(f(1))\n> header\nACGT\n"])("%j is lifted as it is", async (text) => {
  expect(await draft("a.txt", text)).toMatchObject({ cases: [text], notes: [] });
});

test("blocks under Input and Output become a run", async () => {
  const text =
    "### Input\nTwo numbers.\n### Output\nThe sum.\n### Example\n**Input:**\n```\n1\n2\n```\n**Output:**\n```\n3\n```";
  expect((await draft("a.md", text)).cases).toEqual([{ stdin: "1\n2\n", stdout: "3\n" }]);
});

test("steps stay together as long as they share a variable or hidden state", async () => {
  const steps = ["a = [1]", "g(0)\n0", "f(a)\n1", "a = [2]", "f(a)\n2", "g(1)", "reset()", "g(2)\n0"];
  const { spec } = await draft("a.txt", steps.map((step) => `>>> ${step}`).join("\n"));
  expect(spec.tabs).toEqual([
    { tab: "f", cases: [">>> a = [1]\n>>> f(a)\n1\n", ">>> a = [2]\n>>> f(a)\n2\n"] },
    { tab: "g", cases: [">>> g(0)\n0\n", ">>> g(1)\n"] },
    { tab: "reset, g", cases: [">>> reset()\n>>> g(2)\n0\n"] },
  ]);
});

test("stubs have the names and types that the examples show", async () => {
  const { stub, notes } = await draft(
    "a.txt",
    `Write pick(shelf, limit).
>>> box = Box({'a'}, sealed=True)
>>> box.put((1, 'x')).weight
2.5
>>> print(box)
a box
>>> pick({'k': [box]}, 2)
[None, 1]
>>> Box({'b'}, False).empty()`,
  );
  expect(notes).toEqual([]);
  for (const part of [
    "weight: number;",
    "constructor(items: Set<string>, sealed: boolean)",
    "put(value: [number, string]): Box",
    "toString(): string",
    "empty(): void",
    "function pick(shelf: Map<string, Box[]>, limit: number): Array<number | null>",
  ]) {
    expect(stub).toContain(part);
  }
});

test("any mix of fragments gives a spec that loads, with every prompt in it", async () => {
  const prompts = [
    "f(1)",
    "x = f([1,",
    "x.y(z=1)",
    "K(2).m()",
    "print(x)",
    "a b",
    "x[0]",
    "const x = f(`",
    "f(a=1, a=2)",
    "x = {}",
    "class(1)",
    "x += K()",
    "f(*x)",
  ];
  const others = [
    "",
    "1",
    "  'a'",
    "?",
    "... 2])",
    "> 3",
    "| a",
    "# b: c",
    "Traceback (most recent call last):",
    "E: f",
    "{1: 2}Then it ends.",
    "\t- x",
    "\x1b[0m",
    "```",
    "K(1)",
    "x",
  ];
  const line = fc.oneof(
    fc.constantFrom(...prompts).map((source) => `>>> ${source}`),
    fc.constantFrom(...others),
  );
  const folder = workspace();
  const property = fc.asyncProperty(fc.array(line, { maxLength: 10 }), async (lines) => {
    const { files } = await draft("a.txt", ["Task", ...lines].join("\n"), {}, folder);
    for (const text of lines.filter((one) => one.startsWith(">>> ")))
      expect(files["spec.yaml"]).toContain(text.slice(4));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
