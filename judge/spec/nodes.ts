import type { Positions } from "../base/positions.ts";
import type { Place } from "../base/problem.ts";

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

export function valueAt(node: YamlNode | undefined, key: string): YamlNode | undefined {
  return node?.kind === "mapping" ? node.entries.get(key)?.value : undefined;
}
