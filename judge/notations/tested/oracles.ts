import { posix } from "node:path";
import { isRelative, type Sources } from "../../base/sources.ts";
import type { Formula } from "../../model/plan.ts";
import { importsOf, resolveImport } from "../../source/imports.ts";
import { parseModule } from "../../source/module.ts";
import { outerNames } from "../../source/scope.ts";
import type { YamlNode } from "../../spec/nodes.ts";
import { expressionToJavaScript, parenthesised } from "../typescript/expression.ts";
import { parseSnippet } from "../typescript/snippet.ts";
import { camelCase } from "./notation.ts";
import { Mistake, type Fields, type Reader } from "./reader.ts";

const ENTRY = "assay-oracles.js";
const ONLY_THE_VALUE = "Here a check runs outside the submission, on a copy of the returned value.";

/** Turns the answer of a `specific_check` into that of a check. What the copy of a value lacks is never held against it. */
const ADAPTER = `function isPlain(value, seen = new Set()) {
  if (typeof value !== "object" || value === null) return typeof value !== "function" && typeof value !== "symbol";
  if (seen.has(value)) return true;
  seen.add(value);
  const kind = Object.getPrototypeOf(value)?.constructor;
  const parts = value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  return (!kind || globalThis[kind.name] === kind) && parts.every((part) => isPlain(part, seen));
}

function oracle(evaluate, name) {
  if (typeof evaluate !== "function") throw new Error("the file of this check does not export " + name);
  return (...rest) => (actual) => {
    let answer;
    try {
      answer = evaluate(actual, ...rest);
    } catch (error) {
      answer = { result: false, messages: [String(error)] };
    }
    if (typeof answer?.then === "function") {
      answer.then(undefined, () => {});
      throw new Error(name + " is asynchronous, which a check cannot be here");
    }
    if (typeof answer?.result !== "boolean") throw new Error(name + " must return an object with a boolean result");
    if (answer.result) return true;
    if (!isPlain(actual)) throw new Error(name + " cannot judge a function, a promise or an instance of a class here");
    const expected = answer.readable_expected ? ["Expected: " + answer.readable_expected] : [];
    const messages = (answer.messages ?? []).filter((message) => (message.permission ?? "student") === "student");
    return [...expected, ...messages.map((message) => message.description ?? message)].join("\\n") || false;
  };
}
`;

/** Throws for any `oracle` but the built-in one, and `others`. */
export function refusePythonCheck(reader: Reader, { oracle, file }: Fields, others: string[] = []): void {
  const name = oracle ? reader.text(oracle, '"oracle"') : "builtin";
  if (!oracle || name === "builtin" || others.includes(name)) return;
  if (name !== "custom_check") throw new Mistake(oracle, `unknown oracle "${name}"`);
  throw new Mistake(
    oracle,
    `this check${file ? `, ${reader.text(file, '"file"')},` : ""} is written in Python and cannot run here`,
    "State the expected result in its place, or write it in JavaScript: as a specific_check, or a `check` in a spec.",
  );
}

/** The `specific_check` functions of a suite, as the support code of its plan. */
export class Oracles {
  private readonly files = new Map<string, string>();
  /** The name under which each is exported, by its definition. */
  private readonly exported = new Map<string, string>();

  constructor(private readonly reader: Reader) {}

  get support(): Sources | undefined {
    if (this.exported.size === 0) return undefined;
    const exports = Array.from(this.exported, ([definition, name]) => `export const ${name} = ${definition};\n`);
    return { entry: ENTRY, files: { ...Object.fromEntries(this.files), [ENTRY]: `${ADAPTER}\n${exports.join("")}` } };
  }

  checkOf(node: YamlNode, fields: Fields): Formula {
    const { reader } = this;
    const chosen = reader.requireOurLanguage(reader.required(node, fields, "functions"), "this check");
    const definition = reader.fields(chosen, "the function of a check");
    const file = this.include(reader.required(chosen, definition, "file"));
    const name = camelCase(definition["name"] ? reader.text(definition["name"], '"name"') : "evaluate");
    const [path, key] = [JSON.stringify(`./${file}`), JSON.stringify(name)];
    const source = `oracle(require(${path})[${key}], ${key})`;
    const exported = this.exported.get(source) ?? `oracle${this.exported.size + 1}`;
    this.exported.set(source, exported);

    const given = fields["arguments"] && reader.inOurLanguage(fields["arguments"], '"arguments"');
    const values = (given ? reader.list(given, '"arguments"') : []).map((value) => this.argument(value));
    return { javascript: `${exported}(${values.join(", ")})`, line: reader.lineOf(node), uses: [exported] };
  }

  private argument(node: YamlNode): string {
    const javascript = expressionToJavaScript(this.reader.text(node, "an argument"));
    const foreign = outerNames(parseSnippet(parenthesised(javascript))).find((use) => !(use.node.name in globalThis));
    if (foreign) throw new Mistake(node, `the argument of a check cannot use "${foreign.node.name}"`, ONLY_THE_VALUE);
    return javascript;
  }

  /** Adds a file with all that it imports, and gives its path. */
  private include(node: YamlNode): string {
    const { reader, files } = this;
    const entry = posix.normalize(reader.text(node, '"file"'));
    const pending = new Map([[entry, reader.textFile(node)]]);
    for (const [path, text] of pending) {
      if (path.startsWith("../")) throw new Mistake(node, `the check needs ${path}, outside the folder of the suite`);
      files.set(path, text);
      const specifiers = importsOf(parseModule(path, text)).flatMap(({ specifier }) => specifier ?? []);
      const outside = specifiers.flatMap((name) => /^(?:node:)?(fs|child_process)\b/.exec(name)?.[1] ?? [])[0];
      if (outside)
        throw new Mistake(node, `the check in ${path} uses ${outside}, so it cannot run here`, ONLY_THE_VALUE);
      for (const specifier of specifiers.filter(isRelative)) {
        const found = resolveImport(path, specifier, (name) => typeof reader.data.read(name) === "string");
        if (found) pending.set(found, reader.data.read(found) as string);
        else
          throw new Mistake(node, `the check in ${path} imports ${specifier}, which is not beside it`, ONLY_THE_VALUE);
      }
    }
    return entry;
  }
}
