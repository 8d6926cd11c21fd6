import type { Code } from "../../model/code.ts";
import type { Case, Files, Options, Step } from "../../model/plan.ts";
import type { YamlNode } from "../../spec/nodes.ts";
import { UNDEFINED } from "../../values/value.ts";
import { inheritConfig, readChannels, readInputFiles, readLinkedFiles, readStdin, type Config } from "./channels.ts";
import { ContextCode, type Snippet } from "./code.ts";
import { expectationOf } from "./literals.ts";
import { refusePythonCheck, type Oracles } from "./oracles.ts";
import { Mistake, type Fields, type Reader } from "./reader.ts";
import { isSuiteLanguage } from "./settings.ts";
import { readValue } from "./values.ts";

/** What a context takes from the levels above it. */
export interface Surroundings {
  reader: Reader;
  oracles: Oracles;
  namespace: string;
  /** The language of code that names none; `tested` is Python notation. */
  language: string;
  options: Options;
  config: Config;
  files: Files;
}

/** `before` or `after`, with its source for whoever converts the suite. */
type Hook = Code & { shown: string };

export type SuiteCase = Omit<Case, "before" | "after"> & { before?: Hook; after?: Hook };

/** `isStrict`: it names its input files, and then gets no others. */
export type PlannedContext = SuiteCase & { isStrict: boolean };

interface Pending {
  node: YamlNode;
  snippet: Snippet;
}

const TESTCASE_KEYS =
  `expression statement stdin arguments return exception stdout stderr exit_code input_files output_files file files
  description config`.split(/\s+/);

export function inherit(outer: Surroundings, level: Fields): Surroundings {
  if (!level["config"] && !level["files"]) return outer;
  const { reader, config, files } = outer;
  return {
    ...outer,
    config: inheritConfig(reader, config, level),
    files: { ...files, ...readLinkedFiles(reader, level) },
  };
}

/** Mistakes are reported, and what has one is left out. */
export function planContext(
  outer: Surroundings,
  node: YamlNode,
  context: Fields,
  testcases: YamlNode[],
): PlannedContext {
  return new ContextPlanner(inherit(outer, context), node).plan(context, testcases);
}

class ContextPlanner {
  private readonly reader: Reader;
  private readonly code: ContextCode;
  private readonly item: PlannedContext;
  private inputFiles: Files = {};

  constructor(
    private readonly outer: Surroundings,
    node: YamlNode,
  ) {
    const { reader, namespace, options, files } = outer;
    this.reader = reader;
    this.code = new ContextCode(namespace);
    this.item = {
      kind: "case",
      line: reader.lineOf(node),
      options,
      files,
      stdin: "",
      args: [],
      steps: [],
      isStrict: false,
    };
  }

  plan(context: Fields, testcases: YamlNode[]): PlannedContext {
    const { reader, item } = this;
    const before = this.readHook(context, "before");
    const read = testcases.flatMap((node, index) => reader.attempt(node, () => this.readTestcase(node, index)) ?? []);
    const after = this.readHook(context, "after");
    // The submission is not loaded yet, so nothing can be looked up in it.
    const first = this.compile(before);
    if (first) item.before = { ...first.code, needs: [], shown: first.shown };
    item.steps = read.map(({ step, call, remark }) => {
      const compiled = this.compile(call);
      return { ...step, ...compiled, shown: withRemark(compiled?.shown, remark, item.args) };
    });
    const last = this.compile(after);
    if (last) item.after = { ...last.code, shown: last.shown };
    if (item.isStrict) item.files = this.inputFiles;
    return item;
  }

  private compile(pending: Pending | undefined): { shown: string; code: Code } | undefined {
    return pending && this.reader.attempt(pending.node, () => this.code.compile(pending.snippet));
  }

  private readHook(context: Fields, key: "before" | "after"): Pending | undefined {
    const { reader } = this;
    const given = context[key];
    if (!given) return undefined;
    return reader.attempt(given, () => {
      const node = given.kind === "mapping" ? reader.inOurLanguage(given, `"${key}"`) : this.requireOurs(given);
      if (!node) return undefined;
      const source = node.tag === "!path" ? reader.textFile(node) : reader.text(node, `"${key}"`);
      const snippet = this.code.readVerbatim(source, false);
      if (key === "after" || snippet.members.length === 0) return { node, snippet };
      throw new Mistake(node, '"before" runs before the submission is loaded', "Make this the first statement.");
    });
  }

  private readTestcase(node: YamlNode, index: number): { step: Step; call?: Pending; remark: string } {
    const { reader, item } = this;
    const testcase = reader.fields(node, "a testcase", TESTCASE_KEYS);
    const { expression, statement, stdin, arguments: args, description, input_files: inputFiles } = testcase;
    const { config, files } = inherit(this.outer, testcase);
    const input = expression ?? statement;
    if (expression && statement)
      throw new Mistake(statement, 'a testcase has "expression" or "statement", not both', NEW_ITEM);
    if (input && (stdin ?? args))
      throw new Mistake(input, 'a testcase with "stdin" or "arguments" cannot hold code', NEW_ITEM);
    if (!input && index > 0) {
      const remedy = 'Give it an "expression" or a "statement", or a context of its own.';
      throw new Mistake(node, "only the first testcase of a context can run the submission as a program", remedy);
    }
    if (stdin) item.stdin = readStdin(reader, stdin);
    if (args) item.args = reader.list(args, '"arguments"').map((value) => reader.text(value, "an argument"));
    if (files !== this.outer.files) item.files = { ...item.files, ...files };
    if (inputFiles) this.inputFiles = { ...this.inputFiles, ...readInputFiles(reader, inputFiles) };
    item.isStrict ||= inputFiles !== undefined;

    const result = testcase["return"];
    const call = input && this.readCall(input, Boolean(expression ?? result));
    const step: Step = { line: reader.lineOf(node), shown: "", expected: readChannels(reader, testcase, config) };
    if (result && (!input || call?.snippet.hasValue === false))
      throw new Mistake(result, '"return" needs an expression in the same testcase');
    if (result) reader.attempt(result, () => this.readReturn(result, step));
    else if (expression && call?.snippet.hasValue && !step.expected.exception)
      Object.assign(step.expected, { value: UNDEFINED, pattern: { is: "nothing" } });
    const comment = call?.snippet.isVerbatim === false && input?.kind === "scalar" ? commentOf(input.text) : "";
    return { step, call, remark: description ? this.readDescription(description) : comment };
  }

  private readCall(given: YamlNode, hasValue: boolean): Pending | undefined {
    const { reader, code } = this;
    const node = given.kind === "mapping" ? reader.requireOurLanguage(given, "this code") : this.requireOurs(given);
    const source = reader.text(node, "code");
    const isPython = node === given && this.outer.language === "tested";
    const snippet = reader.attempt(node, () =>
      isPython ? code.readPython(source) : code.readVerbatim(source, hasValue),
    );
    return snippet && { node, snippet };
  }

  private requireOurs(node: YamlNode): YamlNode {
    const { language } = this.outer;
    if (language === "tested" || isSuiteLanguage(language)) return node;
    throw new Mistake(
      node,
      `this code is in ${language}, the language of the suite, and not in JavaScript or TypeScript`,
    );
  }

  private readReturn(node: YamlNode, step: Step): void {
    const { reader } = this;
    const oracle = node.tag === "!oracle" ? reader.fields(node, "an oracle") : undefined;
    if (oracle) refusePythonCheck(reader, oracle, ["specific_check"]);
    if (oracle?.["functions"]) step.check = this.outer.oracles.checkOf(node, oracle);
    else Object.assign(step.expected, expectationOf(readValue(oracle ? reader.required(node, oracle, "value") : node)));
  }

  private readDescription(node: YamlNode): string {
    const { reader } = this;
    const fields = node.kind === "mapping" ? reader.fields(node, '"description"') : { description: node };
    const text = reader.text(reader.required(node, fields, "description"), '"description"');
    const isHtml = fields["format"] && reader.text(fields["format"], '"format"') === "html";
    return (
      isHtml ? text.replace(/<[^<>]*>|&(lt|gt|amp|quot);/g, (_, name = "") => ENTITIES[name] ?? "") : text
    ).trim();
  }
}

const NEW_ITEM = "To start another testcase, put `- ` before its first key.";
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"' };

function commentOf(python: string): string {
  if (!python.includes("#")) return "";
  return /#(.*)$/.exec(python.trim().replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g, ""))?.[1]?.trim() ?? "";
}

/** A description becomes a comment, so that the call can still be pasted. A program shows it for its command line. */
function withRemark(call: string | undefined, remark: string, args: string[]): string {
  if (remark === "") return call ?? "";
  const comment = remark.replace(/^/gm, "// ");
  if (call === undefined) return args.length > 0 ? `${comment}\n// arguments: ${JSON.stringify(args)}` : comment;
  return `${call}${/[\n\r\u2028\u2029]/.test(call + remark) ? "\n" : " "}${comment}`;
}
