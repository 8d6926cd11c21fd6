import { InputError } from "../../base/problem.ts";
import { parseYaml, type YamlDocument, type YamlMapping, type YamlNode, type YamlScalar } from "../../spec/yaml.ts";

/** Stands, with a number, before a repeated key, so that the parser keeps it. */
const REPEAT = /^\uE000\d+\uE000/;

/** Parses YAML as PyYAML does, which takes more than the standard allows. Lines keep their numbers. */
export function parseSuite(source: string, file: string): YamlDocument {
  const document = parseLeniently(source, file);
  const repeats = document.problems.filter(({ message }) => message.startsWith("duplicate key"));
  if (repeats.length === 0) return document;
  const lines = document.positions.source.split("\n");
  const backwards = repeats.sort((a, b) => (b.column ?? 0) - (a.column ?? 0));
  for (const [index, { line = 1, column = 1 }] of backwards.entries()) {
    const text = lines[line - 1] ?? "";
    const at = /["']/.test(text.charAt(column - 1)) ? column : column - 1;
    lines[line - 1] = `${text.slice(0, at)}\uE000${index}\uE000${text.slice(at)}`;
  }
  return parseYaml(lines.join("\n"), file);
}

function parseLeniently(source: string, file: string): YamlDocument {
  try {
    return parseYaml(source, file);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    try {
      return parseYaml(indentFlowValues(source), file);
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

/** A mapping's entries by the key's text. Of a repeated key, the last counts. */
export function entriesOf({ entries }: YamlMapping): YamlMapping["entries"] {
  if (![...entries.keys()].some((name) => REPEAT.test(name))) return entries;
  return new Map(
    Array.from(entries, ([name, { key, value }]) => {
      const text = name.replace(REPEAT, "");
      return [text, { key: key.kind === "scalar" ? { ...key, text } : key, value }];
    }),
  );
}

const INTEGER = /^[-+]?(0b[01_]+|0[0-7_]+|0|[1-9][\d_]*|0x[\da-fA-F_]+|[1-9][\d_]*(:[0-5]?\d)+)$/;
const FLOAT = /^([-+]?\d[\d_]*\.[\d_]*([eE][-+]\d+)?|\.\d[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$/;

/** What YAML 1.1 makes of a scalar. An integer is a BigInt, which tells it from a float. */
export function scalarOf({ text, style, tag }: YamlScalar): null | boolean | bigint | number | string {
  if (tag === undefined ? style !== "plain" : !/^!!(int|float|bool|null)$/.test(tag)) return text;
  if (/^(~|null|Null|NULL|)$/.test(text)) return null;
  if (/^(yes|Yes|YES|true|True|TRUE|on|On|ON)$/.test(text)) return true;
  if (/^(no|No|NO|false|False|FALSE|off|Off|OFF)$/.test(text)) return false;
  if (/^\.(nan|NaN|NAN)$/.test(text)) return NaN;
  const sign = text.startsWith("-") ? -1 : 1;
  if (/^[-+]?\.(inf|Inf|INF)$/.test(text)) return sign * Infinity;
  // Parts between colons count in base 60.
  const parts = text.replace(/^[-+]|_/g, "").split(":");
  if (FLOAT.test(text) || tag === "!!float") return sign * parts.reduce((sum, part) => sum * 60 + Number(part), 0);
  if (!INTEGER.test(text) || /^0[bx]$/.test(parts[0] ?? "")) return text;
  const digits = parts.length > 1 ? parts : parts.map((part) => part.replace(/^0(?=\d)/, "0o"));
  return BigInt(sign) * digits.reduce((sum, part) => sum * 60n + BigInt(part), 0n);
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
