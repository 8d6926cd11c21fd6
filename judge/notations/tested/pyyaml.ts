import { InputError } from "../../base/problem.ts";
import { type YamlNode, type YamlScalar } from "../../spec/nodes.ts";
import { parseYaml, scalarReader, type YamlDocument } from "../../spec/yaml.ts";

/** Parses YAML as PyYAML does, which takes more than the standard allows. Lines keep their numbers. */
export function parseSuite(source: string, file: string): YamlDocument {
  try {
    return parseYaml(source, file, { keysMayRepeat: true });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    try {
      return parseYaml(indentFlowValues(source), file, { keysMayRepeat: true });
    } catch {
      throw error;
    }
  }
}

/** PyYAML lets a value in quotes or brackets go on at any indentation, and a comment follow it without a space. */
function indentFlowValues(source: string): string {
  const opening = /^( *(?:- +)*)(?:[\w-]+: +)?(?:[!&]\S* +)*(["'[{|>])/gm;
  let result = "";
  let copied = 0;
  for (let found = opening.exec(source); found; found = opening.exec(source)) {
    const [, indentation = "", mark] = found;
    const start = opening.lastIndex - 1;
    if (mark === "|" || mark === ">") {
      const outside = new RegExp(`\\n {0,${indentation.length}}[^ \\n]|$`, "g");
      outside.lastIndex = start;
      opening.lastIndex = outside.exec(source)?.index ?? source.length;
      continue;
    }
    const end = (opening.lastIndex = endOfFlowValue(source, start));
    const value = source.slice(start, end).replaceAll("\n", `\n${" ".repeat(Math.min(indentation.length, 200) + 1)}`);
    result += source.slice(copied, start) + value + (source[end] === "#" ? " " : "");
    copied = end;
  }
  return result + source.slice(copied);
}

function endOfFlowValue(source: string, start: number): number {
  const token = /(?<![\p{L}\d])(?:"[^"\\]*(?:\\[^][^"\\]*)*"|'[^']*(?:''[^']*)*')|\s#.*|[[\]{}]/gu;
  token.lastIndex = start;
  let depth = 0;
  for (let found = token.exec(source); found; found = token.exec(source)) {
    depth += Number(/^[[{]/.test(found[0])) - Number(/^[\]}]/.test(found[0]));
    if (depth <= 0) return token.lastIndex;
  }
  return source.length;
}

const readYaml11 = scalarReader("yaml-1.1", true);
/** The standard reads these as a boolean or a number, and PyYAML as text: `y`, `1e3`, `1.0e3`, `-.5` and `08`. */
const STAYS_TEXT = new RegExp(
  [
    /^[yYnN]$/,
    /^[-+]?([\d_]*[eE][-+]?\d+|[\d_]*\.[\d_]*[eE]\d+)$/,
    /^[-+]?0([\d_]*[89][\d_]*|[\d_]*:[^.]*|[bx]?_+)$/,
    /^[-+]\.\d|^[-+]?\.([_eE]|$)/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** What YAML 1.1 makes of a scalar. An integer is a BigInt, which tells it from a float. */
export function scalarOf({ text, style, tag }: YamlScalar): null | boolean | bigint | number | string {
  if (tag === undefined ? style !== "plain" || STAYS_TEXT.test(text) : !/^!!(int|float|bool|null)$/.test(tag))
    return text;
  const value = readYaml11(text) as ReturnType<typeof scalarOf>;
  return tag === "!!float" && typeof value === "bigint" ? Number(value) : value;
}

export function isNull(node: YamlNode): boolean {
  return node.kind === "scalar" && scalarOf(node) === null;
}

/** As Python's `str` writes a scalar. */
export function pythonText(node: YamlScalar): string {
  const value = scalarOf(node);
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "number") return String(value ?? "");
  if (!Number.isFinite(value)) return String(value).toLowerCase().replace("infinity", "inf");
  if (value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e16))
    return value.toExponential().replace(/(?<=e.)\d$/, "0$&");
  return Number.isInteger(value) ? `${Object.is(value, -0) ? "-" : ""}${value}.0` : String(value);
}
