import { harmless } from "../base/text.ts";
import type { Notation } from "../notations/brackets.ts";
import type { Expected, ExpectedException, Files } from "../model/plan.ts";
import { hasSource, quote, show, toSource } from "../values/print.ts";
import { contains, isTagged, kindOf, type Value } from "../values/value.ts";

/*
 * Writes what planning reads. Every function gives undefined for what the notation cannot say.
 * Python has one spelling for null and undefined, for a number and a BigInt, and for a Map and an object. There the
 * reference's types decide what is read back, so a caller that must be sure plans the text again.
 */

export interface CaseToWrite {
  /** `call` is code in the notation, without a prompt. A single step without one runs the program. */
  steps: { call?: string | undefined; expected: Expected }[];
  files?: Files;
  stdin?: string;
  args?: readonly string[];
}

const NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

/** A case as an item of a YAML list, from its `- ` on, without a last newline. */
export function writeCase({ steps, files = {}, stdin, args }: CaseToWrite, notation: Notation): string | undefined {
  const last = steps.at(-1);
  if (!last || steps.some((step) => step !== last && step.expected.files)) return undefined;
  if (Object.values(files).some((content) => typeof content !== "string")) return undefined;
  const keys = [
    ...yamlTexts("files", files as Record<string, string>),
    ...(stdin ? yamlText("stdin", stdin) : []),
    ...(args?.length ? [`args: [${args.map(yamlString).join(", ")}]`] : []),
  ];
  const writes = yamlTexts("writes", last.expected.files ?? {});
  if (steps.length === 1 && last.call === undefined) {
    const channels = programChannels(last.expected);
    return channels && listItem([...keys, ...channels, ...writes]);
  }
  const written = steps.map(({ call, expected }) => call && writeStep(call, expected, notation));
  if (written.some((lines) => !lines)) return undefined;
  const transcript = written.flatMap((lines) => lines || []);
  if (keys.length + writes.length === 0) return listItem(["|", ...transcript]);
  return listItem(["transcript: |", ...transcript.map(indent), ...keys, ...writes]);
}

/** The prompt and the lines under it. */
export function writeStep(call: string, expected: Expected, notation: Notation): string[] | undefined {
  const below = writeExpected(expected, notation);
  const prompt = notation === "python" ? ">>> " : "> ";
  const lines = call.split("\n").map((line, index) => `${index === 0 ? prompt : "... "}${line}`.trimEnd());
  return below && harmless(call) === call ? [...lines, ...below] : undefined;
}

/** The lines under a prompt. Written files belong to the case, and are left out. */
export function writeExpected(expected: Expected, notation: Notation): string[] | undefined {
  const { value, exception, stdout, stderr, exit } = expected;
  if (stderr !== undefined || exit !== undefined) return undefined;
  const printed = stdout === undefined ? [] : printedLines(stdout, expected.looseLineEnds === true, notation);
  const isSilent = notation === "python" && stdout !== undefined && kindOf(value ?? null) === "undefined";
  let result: string[] | undefined = [];
  if (exception) result = notation === "python" ? traceback(exception) : uncaught(exception);
  else if (value !== undefined && !isSilent) result = writeValue(value, notation, true)?.split("\n");
  return printed && result && [...printed, ...result];
}

/** An instance of a class is never written: its fields are not the way to make one. */
export function writeValue(value: Value, notation: Notation, mayWrap = false): string | undefined {
  const isInstance = (part: Value): boolean => isTagged(part) && part.t === "object" && part.name !== undefined;
  if (!hasSource(value) || contains(value, isInstance)) return undefined;
  if (notation === "python") return pythonValue(value, false);
  if (contains(value, (part) => kindOf(part) === "dict")) return undefined;
  const text = mayWrap && !contains(value, (part) => kindOf(part) === "hole") ? show(value, Infinity) : toSource(value);
  return harmless(text) === text ? text : undefined;
}

/** Text in double quotes, which YAML reads back exactly. */
export function yamlString(text: string): string {
  return quote(text).replace(/\\(?:u\{([\da-f]+)\}|.)/g, (escape, hex?: string) =>
    hex ? `\\U${hex.padStart(8, "0")}` : escape,
  );
}

function pythonValue(value: Value, hashable: boolean): string | undefined {
  const group = (open: string, parts: (string | undefined)[], close: string): string | undefined =>
    parts.includes(undefined) ? undefined : open + parts.join(", ") + close;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  if (typeof value === "string") {
    const literal = yamlString(value);
    return /['"]/.test(value) ? literal : `'${literal.slice(1, -1)}'`;
  }
  if (value === null) return "None";
  if (Array.isArray(value)) {
    const items = value.map((item) => pythonValue(item, hashable));
    return hashable ? group("(", items, items.length === 1 ? ",)" : ")") : group("[", items, "]");
  }
  switch (value.t) {
    case "undefined":
      return "None";
    case "bigint":
      return value.text;
    case "number":
      return value.text === "-0" ? "0" : `float('${value.text.replace("Infinity", "inf").toLowerCase()}')`;
    case "set": {
      const members = value.items.map((item) => pythonValue(item, true));
      if (members.length === 0) return hashable ? "frozenset()" : "set()";
      return hashable ? group("frozenset({", members, "})") : group("{", members, "}");
    }
    case "map":
    case "dict":
    case "object": {
      const entries = value.items.map((item, index) => {
        const pair = [pythonValue(value.keys[index] ?? null, true), pythonValue(item, false)];
        return pair.includes(undefined) ? undefined : pair.join(": ");
      });
      return group("{", entries, "}");
    }
    default:
      return undefined;
  }
}

/** Whether the line survives in a YAML block, and is not taken for a prompt. */
function standsAsItIs(line: string): boolean {
  return line === line.trimEnd() && harmless(line) === line && !/^\s*(>{1,3}|\.\.\.)(\s|$)/.test(line);
}

function printedLines(stdout: string, loose: boolean, notation: Notation): string[] | undefined {
  const lines = stdout.replace(/\n$/, "").split("\n");
  const written = lines
    .map((line) => (loose ? line.replace(/(?<![ \t])[ \t]+$/, "") : line))
    .map((line) => (notation === "python" ? line || "<BLANKLINE>" : line ? `| ${line}` : "|"));
  const misread = notation === "python" && lines.some((line) => /^\s*(\?$|<BLANKLINE>$|Traceback \()/.test(line));
  return stdout !== "" && !misread && written.every(standsAsItIs) ? written : undefined;
}

function messageLines(head: string, message: string): string[] | undefined {
  const lines = `${head}: ${message}`.split("\n");
  return lines.every((line) => standsAsItIs(line) && !/^\s*(\||>|\/\/|\?$|$)/.test(line)) ? lines : undefined;
}

function uncaught({ name, message }: ExpectedException): string[] | undefined {
  if (name === undefined) return [message === undefined ? "Uncaught" : `Uncaught ${quote(message)}`];
  if (!NAME.test(name)) return undefined;
  return message === undefined ? [`Uncaught ${name}`] : messageLines(`Uncaught ${name}`, message);
}

function traceback({ name = "Exception", message }: ExpectedException): string[] | undefined {
  const lines = message === undefined ? [name] : messageLines(name, message);
  return lines && /^\w+$/.test(name) ? ["Traceback (most recent call last):", ...lines] : undefined;
}

function programChannels({
  value,
  exception,
  stdout,
  stderr,
  exit,
  files,
  looseLineEnds,
}: Expected): string[] | undefined {
  if (value !== undefined || exception) return undefined;
  const channel = (key: string, text: string | undefined): string[] =>
    text === undefined ? [] : yamlText(key, expectedText(text), looseLineEnds === true);
  const lines = [...channel("stdout", stdout), ...channel("stderr", stderr)];
  return exit !== undefined || (lines.length === 0 && !files) ? [...lines, `exit: ${exit ?? 0}`] : lines;
}

/** A lone question mark would ask the reference. */
export function expectedText(text: string): string {
  return text === "?" ? "?\n" : text;
}

/** A block reads better, but expected text in one is compared without the spaces that end its lines. */
function yamlText(key: string, text: string, mayBeBlock = true): string[] {
  const lines = text.split("\n");
  const fits = lines.length > 2 && /^\S.*\S\n$/s.test(text) && lines.every((line) => standsAsItIs(`.${line}`));
  return fits && mayBeBlock ? [`${key}: |`, ...lines.slice(0, -1).map(indent)] : [`${key}: ${yamlString(text)}`];
}

function yamlTexts(key: "files" | "writes", texts: Record<string, string>): string[] {
  const lines = Object.entries(texts).flatMap(([path, text]) => {
    const name = /^[a-z][\w./-]*$/i.test(path) ? path : yamlString(path);
    return key === "files" ? yamlText(name, text) : yamlText(name, expectedText(text), false);
  });
  return lines.length > 0 ? [`${key}:`, ...lines.map(indent)] : [];
}

function indent(line: string): string {
  return line && `  ${line}`;
}

function listItem([first, ...rest]: string[]): string {
  return [`- ${first}`, ...rest.map(indent)].join("\n");
}
