import { isAlias, isMap, isScalar, type Alias, type Pair, type ParsedNode, type Scalar } from "yaml";
import type { Positions } from "../base/positions.ts";
import { InputError, type Problem } from "../base/problem.ts";
import { clip } from "../base/text.ts";
import { MAX_ALIASED_SIZE, MAX_NESTING, MEGABYTE } from "./limits.ts";
import { textOf, type YamlMapping, type YamlNode, type YamlScalar } from "./nodes.ts";
import { QUOTE_IT } from "./yaml-traps.ts";

const STYLES: Partial<Record<Scalar.Type, YamlScalar["style"]>> = {
  PLAIN: "plain",
  BLOCK_LITERAL: "literal",
  BLOCK_FOLDED: "folded",
};
const NODE_SIZE = 32;

export const TOO_DEEP = `nested deeper than the limit of ${MAX_NESTING} levels`;

/** Resolves the aliases and merge keys of one document, within the limits, and keeps every node's place. */
export class TreeBuilder {
  readonly problems: Problem[] = [];
  private readonly anchors = new Map<string, { node: YamlNode; size: number; height: number }>();
  /** The size and depth of the tree as if every alias were written out. */
  private size = 0;
  private deepest = 0;
  private aliased = 0;

  constructor(
    private readonly positions: Positions,
    private readonly keysMayRepeat: boolean,
  ) {}

  /** `absentAt` is the place of a value that was left out, as in `{ a, b }`. */
  node(parsed: ParsedNode | null, depth: number, absentAt = 0): YamlNode {
    if (!parsed) return { kind: "scalar", style: "plain", text: "", start: absentAt, end: absentAt, tag: undefined };
    if (isAlias(parsed)) return this.alias(parsed, depth);
    const [start, end] = parsed.range;
    if (depth >= MAX_NESTING) this.refuse(start, TOO_DEEP);
    const { size, deepest } = this;
    this.deepest = depth;
    const span = { start, end, tag: parsed.tag?.replace("tag:yaml.org,2002:", "!!") };
    let node: YamlNode;
    if (isScalar(parsed)) {
      const style = STYLES[parsed.type ?? "PLAIN"] ?? "quoted";
      node = { kind: "scalar", style, text: parsed.source, ...span };
      if (style === "literal" || style === "folded") node.start = this.positions.source.indexOf("\n", start) + 1 || end;
    } else {
      const style = parsed.flow ? "flow" : "block";
      node = isMap(parsed)
        ? { kind: "mapping", style, entries: this.entries(parsed.items, depth + 1), ...span }
        : { kind: "sequence", style, items: parsed.items.map((item) => this.node(item, depth + 1)), ...span };
    }
    this.size += NODE_SIZE + (node.kind === "scalar" ? node.text.length : 0);
    if (parsed.anchor) this.anchors.set(parsed.anchor, { node, size: this.size - size, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, deepest);
    return node;
  }

  refuse(offset: number, message: string, remedy?: string): never {
    throw new InputError({ ...this.positions.place(offset), message, remedy });
  }

  private alias({ source: name, range: [at] }: Alias.Parsed, depth: number): YamlNode {
    const anchor = this.anchors.get(name);
    if (!anchor)
      this.refuse(at, `no anchor &${clip(name, 40)} ends before this alias`, `If this is no alias: ${QUOTE_IT}`);
    this.size += anchor.size;
    this.aliased += anchor.size;
    this.deepest = Math.max(this.deepest, depth + anchor.height);
    if (this.deepest > MAX_NESTING) this.refuse(at, TOO_DEEP);
    if (this.aliased > MAX_ALIASED_SIZE) {
      this.refuse(at, `the aliases in this file expand to more than the limit of ${MAX_ALIASED_SIZE / MEGABYTE} MB`);
    }
    return anchor.node;
  }

  private entries(pairs: Pair<ParsedNode, ParsedNode | null>[], depth: number): YamlMapping["entries"] {
    const entries: YamlMapping["entries"] = new Map();
    const written = new Map<string, YamlNode>();
    for (const pair of pairs) {
      const key = this.node(pair.key, depth);
      const value = this.node(pair.value, depth, key.end);
      const name = textOf(key, this.positions);
      const first = written.get(name);
      if (first && !this.keysMayRepeat) {
        const message = `duplicate key "${clip(name, 40)}": it is also on line ${this.positions.place(first.start).line}`;
        const remedy = "Keep one. To start a new item of a list, put `- ` before its first key.";
        this.problems.push({ ...this.positions.place(key.start), message, remedy });
        continue;
      }
      written.set(name, key);
      if (name === "<<" && key.style === "plain") this.merge(entries, key, value);
      else entries.set(name, { key, value });
    }
    return entries;
  }

  private merge(entries: YamlMapping["entries"], key: YamlNode, value: YamlNode): void {
    for (const source of value.kind === "sequence" ? value.items : [value]) {
      if (source.kind === "mapping") {
        for (const [name, entry] of source.entries) if (!entries.has(name)) entries.set(name, entry);
      } else {
        this.problems.push({ ...this.positions.place(key.start), message: "`<<` takes a mapping, or a list of them" });
      }
    }
  }
}
