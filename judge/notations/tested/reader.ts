import { join } from "node:path";
import { nearest } from "../../base/nearest.ts";
import { clip } from "../../base/text.ts";
import type { FileContent } from "../../spec/disk.ts";
import { Findings } from "../../spec/findings.ts";
import type { YamlNode } from "../../spec/nodes.ts";
import type { YamlDocument } from "../../spec/yaml.ts";
import { NotationError } from "../notation.ts";
import type { DataFiles } from "./data.ts";
import type { SuiteFiles } from "./folder.ts";
import { isNull } from "./pyyaml.ts";

/** The values of a mapping by key. As in TESTed, a key without a value is absent. */
export type Fields = Partial<Record<string, YamlNode>>;

export class Mistake extends Error {
  constructor(
    readonly node: YamlNode,
    message: string,
    readonly remedy?: string,
  ) {
    super(message);
  }
}

/** Reads the nodes of one suite. Its methods throw a `Mistake`, which `attempt` collects. */
export class Reader {
  readonly findings: Findings;

  constructor(
    document: YamlDocument,
    readonly suite: SuiteFiles,
    readonly data: DataFiles,
  ) {
    this.findings = new Findings(document);
  }

  lineOf(node: YamlNode): number {
    return this.findings.place(node).line;
  }

  /** Undefined after a mistake. One in a piece of code is placed at `node`. */
  attempt<Result>(node: YamlNode, read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (error instanceof Mistake) return this.findings.add(error.node, error.message, error.remedy);
      if (error instanceof NotationError) return this.findings.add(node, error.message, error.detail.remedy);
      throw error;
    }
  }

  /** With `known`, any other key is a mistake. */
  fields(node: YamlNode, what: string, known?: readonly string[]): Fields {
    refuseTranslations(node);
    if (node.kind !== "mapping") throw new Mistake(node, `${what} must be a mapping of keys and values`);
    const fields: Fields = Object.create(null);
    for (const [name, { key, value }] of node.entries) {
      if (known && !known.includes(name)) {
        const meant = nearest(name.slice(0, 100), known);
        const remedy = meant ? `Did you mean "${meant}"?` : `The keys here are: ${known.join(", ")}.`;
        throw new Mistake(key, `unknown key "${clip(name, 40)}" in ${what}`, remedy);
      }
      if (!isNull(value)) fields[name] = value;
    }
    return fields;
  }

  required(node: YamlNode, fields: Fields, key: string): YamlNode {
    const value = fields[key];
    if (value) return value;
    throw new Mistake(node, `"${key}" is missing here`);
  }

  list(node: YamlNode, what: string): YamlNode[] {
    refuseTranslations(node);
    if (node.kind === "sequence") return node.items;
    throw new Mistake(node, `${what} must be a list`);
  }

  /** As it was typed, also where YAML sees a number. */
  text(node: YamlNode, what: string): string {
    refuseTranslations(node);
    if (node.kind !== "scalar") throw new Mistake(node, `${what} must be text`, "Put it in quotes.");
    if (node.tag === undefined || /^!(!|path$|expression$)/.test(node.tag)) return node.text;
    throw new Mistake(node, `${what} cannot have the tag ${node.tag}`, "If it is text, put it in quotes.");
  }

  /** From a mapping by programming language. Code for JavaScript and for TypeScript stand in for each other. */
  inOurLanguage(node: YamlNode, what: string): YamlNode | undefined {
    const fields = this.fields(node, what);
    return fields[this.suite.language] ?? fields["javascript"] ?? fields["typescript"];
  }

  requireOurLanguage(node: YamlNode, what: string): YamlNode {
    const found = this.inOurLanguage(node, what);
    if (found) return found;
    const given = Object.keys(this.fields(node, what)).join(", ") || "no language";
    const remedy = 'Add an entry for "javascript" or "typescript".';
    throw new Mistake(node, `${what} is given for ${clip(given, 200)}, but not for JavaScript or TypeScript`, remedy);
  }

  /** The data file that a node names. */
  file(node: YamlNode): FileContent {
    const name = this.text(node, "the name of a file");
    const content = this.data.read(name);
    if (content !== undefined) return content;
    const place = this.suite.folder === undefined ? "beside the suite" : "in evaluation/";
    throw new Mistake(node, `the data file ${join(this.data.folder, name)} does not exist`, `Put it ${place}.`);
  }

  textFile(node: YamlNode): string {
    const content = this.file(node);
    if (typeof content === "string") return content;
    throw new Mistake(node, "this file is not text");
  }
}

export function refuseTranslations(node: YamlNode): void {
  if (node.tag !== "!natural_language") return;
  throw new Mistake(node, "a suite in several natural languages cannot be read", "Keep the value for one language.");
}
