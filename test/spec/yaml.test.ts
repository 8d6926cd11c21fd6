import fc from "fast-check";
import { parse as load, stringify as dump } from "yaml";
import { expect, test } from "vitest";
import { MAX_SPEC_BYTES } from "../../judge/spec/limits.ts";
import { parseYaml, typedValue } from "../../judge/spec/yaml.ts";
import { placeOf, textOf, type YamlMapping, type YamlNode } from "../../judge/spec/nodes.ts";

function plain(node: YamlNode): unknown {
  if (node.kind === "scalar") return typedValue(node);
  if (node.kind === "sequence") return node.items.map(plain);
  return Object.fromEntries([...node.entries].map(([key, { value }]) => [key, plain(value)]));
}

function valueOf(source: string) {
  const { root, positions } = parseYaml(source, "a.yaml");
  return { node: (root as YamlMapping).entries.get("a")!.value, positions };
}

test("the tree holds what was dumped, in any layout", () => {
  const layout = fc.record({
    indent: fc.integer({ min: 2, max: 5 }),
    collectionStyle: fc.constantFrom("block", "flow"),
  });
  const property = fc.property(fc.jsonValue({ maxDepth: 3 }), layout, (value, options) => {
    const source = dump({ a: JSON.parse(JSON.stringify(value)) }, options);
    const { node, positions } = valueOf(source);
    expect(JSON.stringify(plain(node))).toBe(JSON.stringify(value));
    if (node.style === "flow") expect(JSON.stringify(load(textOf(node, positions)))).toBe(JSON.stringify(value));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a mapping's own keys win over merged ones, and earlier merges over later", () => {
  const source = "x: &x { a: 1, b: 1 }\ny: &y { b: 2, c: 2, d: 2 }\nz: { a: 3, <<: [*x, *y], d: 3 }\n";
  const tree = plain(parseYaml(source, "a.yaml").root);
  expect(tree).toMatchObject({ z: { a: 3, b: 1, c: 2, d: 3 } });
  expect(tree).toEqual(load(source, { merge: true }));
});

test.each(["[]", "{}", "[a, [b], ]", '{ k: "}" }', "[k: 1]", "[{ k }: 1]", "[a, # ]\n  b # ]\n  ]", "{ k, l: }"])(
  "a flow collection keeps its source: %j",
  (text) => {
    const { node, positions } = valueOf(`a: ${text} # ]\nb: [1]\n`);
    expect(textOf(node, positions)).toBe(text);
  },
);

test("a scalar keeps its text, style, tag and offsets", () => {
  expect(valueOf("a: 4.50").node).toMatchObject({ text: "4.50", style: "plain", start: 3, end: 7 });
  expect(valueOf('a: !expr "?"').node).toMatchObject({ text: "?", style: "quoted", tag: "!expr", start: 9, end: 12 });
});

test.each(["|", "|-", "|+ # note", "&name |", "|2"])("each line of a %s block has its exact place", (header) => {
  const { node, positions } = valueOf(`# first\na: ${header}\n\n  > f()\n\n    ?\nb: 1\n`);
  const index = textOf(node, positions).split("\n").indexOf("  ?");
  expect(placeOf(node, positions, index)).toEqual({ file: "a.yaml", line: 6, column: 5 });
});

test("input past a limit is refused", () => {
  const parse = (source: string) => () => parseYaml(source, "a.yaml");
  const chain = (links: number, link: (alias: string) => string) =>
    `a0: &a0 x\n${Array.from({ length: links }, (_, n) => `a${n + 1}: &a${n + 1} ${link(`*a${n}`)}\n`).join("")}`;
  expect(parse("#".repeat(MAX_SPEC_BYTES + 1))).toThrow(/limit of 32 MB/);
  expect(parse("[".repeat(50_000))).toThrow(/limit of 100 levels/);
  expect(parse(chain(150, (alias) => `[${alias}]`))).toThrow(/limit of 100 levels/);
  expect(parse(chain(40, (alias) => `[${alias}, ${alias}]`))).toThrow(/aliases .* limit of 32 MB/);
  expect(parse(chain(10, (alias) => `[${alias}, ${alias}]`))).not.toThrow();
});

test("a comment after a block may be indented with a tab", () => {
  expect(plain(parseYaml("a: |\n  x\n  \t# text\n\t# remark\nb: 1\n", "a.yaml").root)).toEqual({
    a: "x\n\t# text\n",
    b: 1,
  });
});
