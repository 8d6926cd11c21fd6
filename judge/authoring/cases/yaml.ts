import type { Localised } from "../../base/language.ts";
import { harmless } from "../../base/text.ts";
import { quote } from "../../values/print.ts";

/** Text in double quotes, which YAML reads back exactly. */
export function yamlString(text: string): string {
  return quote(text).replace(/\\(?:u\{([\da-f]+)\}|.)/g, (escape, hex?: string) =>
    hex ? `\\U${hex.padStart(8, "0")}` : escape,
  );
}

/** A name or a short phrase, without quotes where it reads the same. */
export function yamlName(text: Localised): string {
  if (typeof text === "string")
    return /^[\p{L}_][\p{L}\w ,.-]*(?<! |^(true|false|null))$/iu.test(text) ? text : yamlString(text);
  const inFlow = (name: string): string => (name.includes(",") ? yamlString(name) : yamlName(name));
  return `{ ${Object.entries(text)
    .map(([language, name]) => `${language}: ${inFlow(name)}`)
    .join(", ")} }`;
}

/** Whether the line survives in a YAML block, and is not taken for a prompt. */
export function standsAsItIs(line: string): boolean {
  return line === line.trimEnd() && harmless(line) === line && !/^\s*(>{1,3}|\.\.\.)(\s|$)/.test(line);
}

/** A lone question mark would ask the reference. */
export function expectedText(text: string): string {
  return text === "?" ? "?\n" : text;
}

/** A block reads better, but expected text in one is compared without the spaces that end its lines. */
export function yamlText(key: string, text: string, mayBeBlock = true): string[] {
  const lines = text.split("\n");
  const fits = lines.length > 2 && /^\S.*\S\n$/s.test(text) && lines.every((line) => standsAsItIs(`.${line}`));
  return fits && mayBeBlock ? [`${key}: |`, ...lines.slice(0, -1).map(indent)] : [`${key}: ${yamlString(text)}`];
}

/** `asked` are files whose text is left to the reference. */
export function yamlTexts(key: "files" | "writes", texts: Record<string, string>, asked: string[] = []): string[] {
  const nameOf = (path: string): string => (/^[a-z][\w./-]*$/i.test(path) ? path : yamlString(path));
  const lines = [
    ...Object.entries(texts).flatMap(([path, text]) =>
      key === "files" ? yamlText(nameOf(path), text) : yamlText(nameOf(path), expectedText(text), false),
    ),
    ...asked.map((path) => `${nameOf(path)}: "?"`),
  ];
  return lines.length > 0 ? [`${key}:`, ...lines.map(indent)] : [];
}

export function indent(line: string): string {
  return line && `  ${line}`;
}

export function listItem([first, ...rest]: string[]): string {
  return [`- ${first}`, ...rest.map(indent)].join("\n");
}
