import {
  COLLECTION_STYLE,
  CORE_SCHEMA,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type AliasEvent,
  type Event,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
import { InputError, type Place, type Problem } from "../base/problem.ts";
import { clip } from "../base/text.ts";
import { MAX_ALIASED_SIZE, MAX_NESTING, MAX_SPEC_BYTES, MEGABYTE } from "./limits.ts";
import { Positions } from "../base/positions.ts";
import { explainSyntaxError, QUOTE_IT } from "./yaml-traps.ts";

/** An alias is the very node that it names. */
export type YamlNode = YamlScalar | YamlSequence | YamlMapping;

interface Span {
  /** Offsets in the source, with quotes and brackets. A block scalar starts on the line after its `|` or `>`. */
  start: number;
  end: number;
  /** As written, such as `!oracle`. */
  tag: string | undefined;
}

export interface YamlScalar extends Span {
  kind: "scalar";
  style: "plain" | "quoted" | "literal" | "folded";
  /** With escapes and folding applied, but never read as a number: `4.50` stays `4.50`. */
  text: string;
}

export interface YamlSequence extends Span {
  kind: "sequence";
  style: "block" | "flow";
  items: YamlNode[];
}

export interface YamlMapping extends Span {
  kind: "mapping";
  style: "block" | "flow";
  /** By the key's text, in written order, with merge keys applied. */
  entries: Map<string, { key: YamlNode; value: YamlNode }>;
}

export interface YamlDocument {
  root: YamlNode;
  positions: Positions;
  /** Duplicate keys and bad merges: errors that still leave a tree, so that a reader can add its own to them. */
  problems: Problem[];
}

/** Takes text with LF line ends. Throws an `InputError` if it is empty, not YAML, or past a limit. */
export function parseYaml(source: string, file: string): YamlDocument {
  if (source.length > MAX_SPEC_BYTES) {
    throw new InputError({ file, message: `this file is larger than the limit of ${MAX_SPEC_BYTES / MEGABYTE} MB` });
  }
  const positions = new Positions(file, source);
  try {
    return new TreeBuilder(parseEvents(source, { maxDepth: MAX_NESTING }), positions).document();
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new InputError(explainSyntaxError(positions, error.mark?.position ?? 0, error.reason));
  }
}

/** What YAML 1.2 makes of a scalar: null, a boolean, a number or a string. */
export function typedValue({ style, text, tag }: YamlScalar): unknown {
  return style === "plain" && tag !== "!!str" ? CORE_SCHEMA.resolveImplicitScalarTag(text).value : text;
}

/** A scalar's text, or a collection as it was typed. */
export function textOf(node: YamlNode, { source }: Positions): string {
  return node.kind === "scalar" ? node.text : source.slice(node.start, node.end);
}

export function isBlockScalar({ style }: YamlNode): boolean {
  return style === "literal" || style === "folded";
}

/** Where line `index` (from 0) of a node's text stands. Only a `|` block keeps its lines; others give their start. */
export function placeOf(node: YamlNode, positions: Positions, index = 0): Required<Place> {
  const place = positions.place(node.start);
  return isBlockScalar(node) ? positions.lineStart(place.line + (node.style === "literal" ? index : 0)) : place;
}

const STYLES = {
  [SCALAR_STYLE.PLAIN]: "plain",
  [SCALAR_STYLE.SINGLE_QUOTED]: "quoted",
  [SCALAR_STYLE.DOUBLE_QUOTED]: "quoted",
  [SCALAR_STYLE.LITERAL_BLOCK]: "literal",
  [SCALAR_STYLE.FOLDED_BLOCK]: "folded",
} as const;
const NODE_SIZE = 32;

class TreeBuilder {
  private readonly anchors = new Map<string, { node: YamlNode; size: number; height: number }>();
  private readonly problems: Problem[] = [];
  private readonly source: string;
  private next = 1;
  /** The offset read up to. Events give none for an empty value or a closing bracket. */
  private cursor = 0;
  /** The size and depth of the tree as if every alias were written out. */
  private size = 0;
  private deepest = 0;
  private aliased = 0;

  constructor(
    private readonly events: Event[],
    private readonly positions: Positions,
  ) {
    this.source = positions.source;
  }

  document(): YamlDocument {
    const roots: YamlNode[] = [];
    for (; this.next < this.events.length; this.next += 2) {
      const node = this.node(0);
      if (node.end > node.start) roots.push(node);
    }
    const [root, second] = roots;
    if (!root) this.refuse(0, "this file is empty", "Write at least one tab with a case in it, or remove the file.");
    if (second) this.refuse(second.start, "a second YAML document starts here", "Remove the `---` above it.");
    return { root, positions: this.positions, problems: this.problems };
  }

  private refuse(offset: number, message: string, remedy?: string): never {
    throw new InputError({ ...this.positions.place(offset), message, remedy });
  }

  private node(depth: number): YamlNode {
    const event = this.events[this.next++] as ScalarEvent | SequenceEvent | MappingEvent | AliasEvent;
    if (event.type === EVENT_ID.ALIAS) return this.alias(event, depth);
    const { size, deepest } = this;
    this.deepest = depth;
    this.cursor = Math.max(this.cursor, event.anchorEnd, event.tagEnd);
    const tag = event.tagStart < 0 ? undefined : this.source.slice(event.tagStart, event.tagEnd);
    const node = event.type === EVENT_ID.SCALAR ? this.scalar(event, tag) : this.collection(event, tag, depth);
    this.cursor = node.end;
    this.size += NODE_SIZE + (node.kind === "scalar" ? node.text.length : 0);
    if (event.anchorStart >= 0) {
      const name = this.source.slice(event.anchorStart, event.anchorEnd);
      this.anchors.set(name, { node, size: this.size - size, height: this.deepest - depth });
    }
    this.deepest = Math.max(this.deepest, deepest);
    return node;
  }

  private alias({ anchorStart, anchorEnd }: AliasEvent, depth: number): YamlNode {
    const name = this.source.slice(anchorStart, anchorEnd);
    const anchor = this.anchors.get(name);
    const at = anchorStart - 1;
    if (!anchor)
      this.refuse(at, `no anchor &${clip(name, 40)} ends before this alias`, `If this is no alias: ${QUOTE_IT}`);
    this.cursor = anchorEnd;
    this.size += anchor.size;
    this.aliased += anchor.size;
    this.deepest = Math.max(this.deepest, depth + anchor.height);
    if (this.deepest > MAX_NESTING) this.refuse(at, `nested deeper than the limit of ${MAX_NESTING} levels`);
    if (this.aliased > MAX_ALIASED_SIZE) {
      this.refuse(at, `the aliases in this file expand to more than the limit of ${MAX_ALIASED_SIZE / MEGABYTE} MB`);
    }
    return anchor.node;
  }

  private scalar(event: ScalarEvent, tag: string | undefined): YamlScalar {
    const style = STYLES[event.style];
    const quote = style === "quoted" ? 1 : 0;
    const start = event.valueStart < 0 ? this.cursor : event.valueStart - quote;
    const end = event.valueStart < 0 ? this.cursor : event.valueEnd + quote;
    return { kind: "scalar", style, text: getScalarValue(this.source, event), start, end, tag };
  }

  private collection(event: SequenceEvent | MappingEvent, tag: string | undefined, depth: number): YamlNode {
    const { start } = event;
    const style = event.style === COLLECTION_STYLE.FLOW ? "flow" : "block";
    const isSequence = event.type === EVENT_ID.SEQUENCE;
    const items: YamlNode[] = [];
    this.cursor = start;
    while (this.events[this.next]?.type !== EVENT_ID.POP) items.push(this.node(depth + 1));
    this.next++;
    // The pair in `[a: 1]` is a flow mapping without braces.
    const bracketed = style === "flow" && (isSequence || (this.source[start] === "{" && items[0]?.start !== start));
    const end = bracketed ? this.afterClosingBracket() : this.cursor;
    if (isSequence) return { kind: "sequence", style, items, start, end, tag };
    return { kind: "mapping", style, entries: this.entries(items), start, end, tag };
  }

  private afterClosingBracket(): number {
    const pattern = /#.*|[\]}]/g;
    pattern.lastIndex = this.cursor;
    while (pattern.exec(this.source)?.[0].startsWith("#"));
    return pattern.lastIndex;
  }

  private entries(keysAndValues: YamlNode[]): YamlMapping["entries"] {
    const entries: YamlMapping["entries"] = new Map();
    const written = new Map<string, YamlNode>();
    for (let index = 0; index < keysAndValues.length; index += 2) {
      const [key, value] = [keysAndValues[index], keysAndValues[index + 1]] as [YamlNode, YamlNode];
      const name = textOf(key, this.positions);
      const first = written.get(name);
      if (first) {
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
