import * as v from "valibot";
import { nearest } from "../base/nearest.ts";
import { clip } from "../base/text.ts";
import type { Findings } from "./findings.ts";
import { textOf, type YamlMapping, type YamlNode, type YamlScalar } from "./nodes.ts";
import { Formula, Text } from "./schema.ts";
import { suggestKey } from "./suggest.ts";
import { QUOTE_IT, STRAIGHTEN } from "./yaml-traps.ts";
import { typedValue } from "./yaml.ts";

/** The parts of valibot's schemas that say how they nest. */
interface Shape extends v.GenericSchema {
  message?: string;
  pipe?: Shape[];
  wrapped?: Shape;
  options?: unknown[];
  entries?: Record<string, Shape>;
  item?: Shape;
  key?: Shape;
  value?: Shape;
}

const kindOf = ({ entries, value, item }: Shape): YamlNode["kind"] =>
  entries || value ? "mapping" : item ? "sequence" : "scalar";
const coreOf = (shape: Shape): Shape => (shape.pipe?.[0] ? coreOf(shape.pipe[0]) : shape);
const quoted = (text: string): string => JSON.stringify(clip(text, 40));

/**
 * Reads a YAML tree as a schema directs. Valibot judges each scalar; the walk is ours, because only the schema knows
 * whether `4.50` is text, and because every mistake needs its place. What is invalid is reported and left out.
 */
export class Validator {
  /** For each list and mapping that was read: the node of each item or key. */
  private readonly origins = new Map<object, YamlNode | YamlNode[]>();
  private readonly damaged = new Set<object>();

  constructor(private readonly findings: Findings) {}

  read<Schema extends v.GenericSchema>(
    node: YamlNode,
    schema: Schema,
    label: string,
  ): v.InferOutput<Schema> | undefined {
    return this.value(node, schema, label);
  }

  /** The node of a mapping that `read` gave, or of the value that a mapping or list has at `key`. */
  nodeOf(owner: object, key?: string | number): YamlNode {
    const origin = this.origins.get(owner);
    if (Array.isArray(origin)) return origin[Number(key)] as YamlNode;
    const mapping = origin as YamlMapping;
    return key === undefined ? mapping : (mapping.entries.get(String(key))?.value ?? mapping);
  }

  keyOf(owner: object, key: string): YamlNode {
    const mapping = this.origins.get(owner) as YamlMapping;
    return mapping.entries.get(key)?.key ?? mapping;
  }

  /** Whether nothing was left out of a mapping. If something was, saying that it is missing would mislead. */
  isWhole(owner: object): boolean {
    return !this.damaged.has(owner);
  }

  private value(node: YamlNode, shape: Shape, label: string): unknown {
    if (shape.wrapped) return this.value(node, shape.wrapped, label);
    const core = coreOf(shape);
    if (node.tag !== undefined && node.tag !== "!!str") {
      return this.findings.add(node, `YAML reads ${clip(node.tag, 40)} as a tag`, QUOTE_IT);
    }
    if (core === Formula && node.style === "flow") return textOf(node, this.findings.positions);
    if (shape.type === "union") {
      const fitting = (shape.options as Shape[]).filter((option) => kindOf(option) === node.kind);
      if (fitting.length === 1) return this.value(node, fitting[0] as Shape, label);
    }
    if (kindOf(shape) !== node.kind) return this.mismatch(node, core, label);
    if (node.kind === "scalar") return this.scalar(node, shape, label);
    if (node.kind === "mapping") return this.mapping(node, shape, label);
    const values = node.items.map((item) => this.value(item, shape.item as Shape, `an item of ${label}`));
    const list = values.filter((value) => value !== undefined);
    this.origins.set(
      list,
      node.items.filter((_, index) => values[index] !== undefined),
    );
    return list;
  }

  private mismatch(node: YamlNode, core: Shape, label: string): undefined {
    const found = node.kind === "scalar" ? describe(node) : node.kind === "sequence" ? "a list" : "a mapping";
    const isText = core === Text || core === Formula;
    const remedy = found === "empty" ? undefined : isText ? QUOTE_IT : core.item && "Start each item with `- `.";
    return this.findings.add(node, `${label} must be ${core.message}, but it is ${found}`, remedy);
  }

  private scalar(node: YamlScalar, shape: Shape, label: string): unknown {
    const core = coreOf(shape);
    if (node.style === "plain" && /^[“„‘‚”’][^“”]*[”“’‘]$/.test(node.text)) {
      const remedy = `${STRAIGHTEN} To keep the curly ones as text, put straight ones around them.`;
      return this.findings.add(node, "YAML does not read curly quotes as quotes", remedy);
    }
    if (core === Text) return node.text;
    if (core === Formula) return node.text.trim() === "" ? this.mismatch(node, core, label) : node.text;
    const { success, output, issues } = v.safeParse(shape, core.type === "string" ? node.text : typedValue(node));
    if (success) return output;
    const meant = shape.type === "picklist" ? nearest(clip(node.text, 40), shape.options as string[]) : undefined;
    const isQuoted = node.style === "quoted" && v.is(shape, typedValue({ ...node, style: "plain" }));
    const remedy = isQuoted ? "Remove the quotes." : meant && `Did you mean "${meant}"?`;
    return this.findings.add(node, `${label} must be ${issues[0].message}, but it is ${describe(node)}`, remedy);
  }

  private mapping(node: YamlMapping, shape: Shape, label: string): object | undefined {
    const before = this.findings.count;
    const entries: [string, unknown][] = [];
    for (const [name, { key, value }] of this.uncut(node)) {
      const inner = this.shapeAt(shape, name, key);
      const read = inner && this.value(value, inner, quoted(name));
      if (read !== undefined) entries.push([name, read]);
    }
    const result = Object.fromEntries(entries);
    const isWhole = this.findings.count === before;
    for (const name in shape.entries) {
      if (shape.entries[name]?.wrapped || name in result) continue;
      if (isWhole) this.findings.add(node, `${label} needs the key "${name}"`);
      return undefined;
    }
    if (!isWhole) this.damaged.add(result);
    this.origins.set(result, node);
    return result;
  }

  /** Inside `{ }` a comma ends a value, so `{ n: int(0, 9) }` has a second key. Gives the entries before such a cut. */
  private uncut(node: YamlMapping): Iterable<[string, { key: YamlNode; value: YamlNode }]> {
    if (node.style === "block") return node.entries;
    const entries = [...node.entries];
    const { source } = this.findings.positions;
    const cut = entries.findIndex(([, { key, value }]) => value.start === value.end && source[key.end] !== ":");
    const previous = entries[cut - 1]?.[1].value;
    if (previous?.style !== "plain" || /^\w+:/.test(entries[cut]?.[0] ?? "")) return entries;
    this.findings.add(previous, "inside { }, YAML ends this value at its first comma", "Put the value in quotes.");
    return entries.slice(0, cut - 1);
  }

  private shapeAt(shape: Shape, name: string, key: YamlNode): Shape | undefined {
    if (shape.entries) {
      if (Object.hasOwn(shape.entries, name)) return shape.entries[name];
      return this.findings.add(key, `unknown key ${quoted(name)}`, suggestKey(name, Object.keys(shape.entries)));
    }
    const { issues } = v.safeParse(shape.key as Shape, name);
    return issues ? this.findings.add(key, `${quoted(name)} must be ${issues[0].message}`) : shape.value;
  }
}

function describe({ text }: YamlScalar): string {
  return text.trim() === "" ? "empty" : quoted(text);
}
