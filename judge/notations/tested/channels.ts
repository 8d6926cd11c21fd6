import { posix } from "node:path";
import type { ExactText, Expected, ExpectedException, Files } from "../../model/plan.ts";
import type { YamlNode } from "../../spec/nodes.ts";
import { refusePythonCheck } from "./oracles.ts";
import { pythonText, scalarOf } from "./pyyaml.ts";
import { Mistake, type Fields, type Reader } from "./reader.ts";

/** Text options by channel, as far as they have been inherited. */
export type Config = Partial<Record<string, Fields>>;

export function inheritConfig(reader: Reader, outer: Config, { config }: Fields): Config {
  if (!config) return outer;
  const own = reader.fields(config, '"config"');
  const merged = { ...outer };
  for (const channel of ["stdout", "stderr", "file", "output_files"]) {
    const options = own[channel];
    if (options) merged[channel] = { ...outer[channel], ...reader.fields(options, `the options for ${channel}`) };
  }
  return merged;
}

/** Every channel but the return value. Output that the testcase does not mention must be empty. */
export function readChannels(reader: Reader, testcase: Fields, config: Config): Expected {
  const { exception, exit_code: exit } = testcase;
  const stdout = readOutput(reader, "stdout", testcase["stdout"], config);
  const stderr = readOutput(reader, "stderr", testcase["stderr"], config);
  const written = testcase["output_files"] ?? testcase["file"];
  const files = written && readOutputFiles(reader, written, { ...config["file"], ...config["output_files"] });
  return {
    stdout: stdout.text,
    stderr: stderr.text,
    exact: { stdout: stdout.rules, stderr: stderr.rules, ...(files && { files: files.rules }) },
    ...(files && { files: files.texts }),
    ...(exception && { exception: readException(reader, exception) }),
    ...(exit && { exit: readInteger(exit, '"exit_code"') & 0xff }),
  };
}

function readOutput(
  reader: Reader,
  channel: string,
  node: YamlNode | undefined,
  config: Config,
): { text: string; rules: ExactText } {
  if (!node) return { text: "", rules: {} };
  const fields = node.kind === "mapping" ? reader.fields(node, `"${channel}"`) : undefined;
  if (fields) refusePythonCheck(reader, fields);
  const options = withOwnOptions(reader, config[channel], fields);
  const rules = rulesOf(options);
  const data = fields ? (fields["content"] ?? reader.required(node, fields, "data")) : node;
  if (data.tag === "!path") return { text: reader.textFile(data), rules };
  const typed = reader.text(data, `"${channel}"`);
  const text = fields && data.kind === "scalar" ? pythonText(data) : typed;
  return { text: flag(options, "normalizeTrailingNewlines", true) ? finished(text) : text, rules };
}

function readOutputFiles(
  reader: Reader,
  node: YamlNode,
  inherited: Fields,
): { texts: Record<string, string>; rules: ExactText } {
  const fields = node.kind === "sequence" ? undefined : reader.fields(node, "an output file");
  if (fields) refusePythonCheck(reader, fields);
  const options = withOwnOptions(reader, inherited, fields);
  const mode = options["mode"] ? reader.text(options["mode"], '"mode"') : "full";
  if (mode !== "full" && mode !== "line") throw new Mistake(options["mode"] ?? node, '"mode" must be full or line');
  const rules = rulesOf(options);
  if (mode === "line") rules.byLine = flag(options, "stripNewlines") ? "without ends" : "with ends";
  if (fields?.["content"]) {
    const path = readPath(reader, reader.required(node, fields, "location"));
    return { texts: { [path]: reader.textFile(fields["content"]) }, rules };
  }
  const texts = reader.list(fields ? reader.required(node, fields, "data") : node, "the output files").map((item) => {
    const file = reader.fields(item, "an output file");
    return [readPath(reader, reader.required(item, file, "path")), readText(reader, item, file)];
  });
  return { texts: Object.fromEntries(texts), rules };
}

export function readStdin(reader: Reader, node: YamlNode): string {
  return readText(reader, node, node.kind === "mapping" ? reader.fields(node, '"stdin"') : { content: node });
}

export function readInputFiles(reader: Reader, node: YamlNode): Files {
  const { workdir } = reader.suite;
  const files = reader.list(node, '"input_files"').map((item) => {
    const fields = reader.fields(item, "an input file");
    const name = reader.required(item, fields, "path");
    const path = readPath(reader, name);
    const { content } = fields;
    if (content) return [path, content.tag === "!path" ? reader.file(content) : readText(reader, item, fields)];
    return [path, reader.data.read(path) ?? (Object.hasOwn(workdir, path) ? workdir[path] : reader.file(name))];
  });
  return Object.fromEntries(files);
}

/** `files` only links to files of workdir/. A suite on its own may have them beside it. */
export function readLinkedFiles(reader: Reader, { files }: Fields): Files {
  if (!files || reader.suite.folder !== undefined) return {};
  const found = reader.list(files, '"files"').flatMap((item) => {
    const path = readPath(reader, reader.required(item, reader.fields(item, "a file"), "name"));
    const content = Object.hasOwn(reader.suite.workdir, path) ? undefined : reader.data.read(path);
    return content === undefined ? [] : [[path, content]];
  });
  return Object.fromEntries(found);
}

/** From `content`, which is inline or a `!path`, and otherwise from the file that `path` names. */
function readText(reader: Reader, node: YamlNode, fields: Fields): string {
  const { content, path } = fields;
  if (content && content.tag !== "!path") return finished(reader.text(content, "the content"));
  return reader.textFile(content ?? path ?? reader.required(node, fields, "content"));
}

function readPath(reader: Reader, node: YamlNode): string {
  const path = posix.normalize(reader.text(node, "a path"));
  if (!/^(\/|\.\.?(\/|$)|[a-z]:)|\/$|[\\\0]/i.test(path)) return path;
  throw new Mistake(node, "this is not the path of a file inside the working directory");
}

function readException(reader: Reader, node: YamlNode): ExpectedException {
  if (node.kind !== "mapping") return { message: reader.text(node, '"exception"') };
  const { message, types } = reader.fields(node, '"exception"', ["message", "types"]);
  const type = types && reader.requireOurLanguage(types, "the type of this exception");
  return {
    ...(type && { name: reader.text(type, "the type of an exception") }),
    ...(message && { message: reader.text(message, '"message"') }),
  };
}

function finished(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

function withOwnOptions(reader: Reader, inherited: Fields = {}, channel: Fields = {}): Fields {
  return channel["config"] ? { ...inherited, ...reader.fields(channel["config"], '"config"') } : inherited;
}

function rulesOf(options: Fields): ExactText {
  const asNumber = flag(options, "tryFloatingPoint");
  const decimals = options["roundTo"] ? readInteger(options["roundTo"], '"roundTo"') : 3;
  return {
    ...(flag(options, "ignoreWhitespace") && { trimEnd: true }),
    ...(flag(options, "caseInsensitive") && { ignoreCase: true }),
    ...(asNumber && { asNumber }),
    ...(asNumber && flag(options, "applyRounding") && { roundTo: decimals }),
  };
}

function flag(options: Fields, name: string, fallback = false): boolean {
  const node = options[name];
  if (!node) return fallback;
  const value = node.kind === "scalar" ? scalarOf(node) : undefined;
  if (typeof value === "boolean") return value;
  throw new Mistake(node, `"${name}" must be true or false`);
}

function readInteger(node: YamlNode, what: string): number {
  const value = node.kind === "scalar" ? String(scalarOf(node)) : "";
  if (/^-?\d{1,9}$/.test(value)) return Number(value);
  throw new Mistake(node, `${what} must be a whole number`);
}
