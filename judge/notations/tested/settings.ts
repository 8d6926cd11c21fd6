import { dirname, join, relative, resolve } from "node:path";
import { LANGUAGES, type Localised } from "../../base/language.ts";
import { InputError, messageOf } from "../../base/problem.ts";
import { isFile, readText } from "../../spec/disk.ts";
import { MEGABYTE } from "../../spec/limits.ts";

export type SuiteLanguage = "javascript" | "typescript";

/** What matters here of an exercise's config.json and the dirconfig.json files above it. */
export interface Settings {
  title?: Localised;
  language?: SuiteLanguage;
  /** The name of the judge. */
  handler?: string;
  /** Relative to evaluation/, with the line of the file that names it. */
  suite?: { name: string; file: string; line: number };
  seconds?: number;
  memoryBytes?: number;
}

const SUITE_KEYS = ["test_suite", "plan_name", "testplan"];

export function isSuiteLanguage(name: unknown): name is SuiteLanguage {
  return name === "javascript" || name === "typescript";
}

export function readSettings(folder: string): Settings {
  const settings: Settings = {};
  for (const file of configFiles(folder)) {
    const text = readText(file, MEGABYTE);
    const config = parseConfig(text, file);
    const evaluation = fieldsOf(config["evaluation"]);
    const { handler, time_limit: seconds, memory_limit: bytes } = evaluation;
    const key = SUITE_KEYS.find((name) => typeof evaluation[name] === "string");
    if (key) settings.suite = { name: String(evaluation[key]), file, line: lineAt(text, text.indexOf(`"${key}"`)) };
    if (typeof handler === "string") settings.handler = handler;
    if (Number(seconds) > 0) settings.seconds = Number(seconds);
    if (Number(bytes) > 0) settings.memoryBytes = Number(bytes);
    const language = config["programming_language"];
    if (typeof language === "string") settings.language = [language.toLowerCase()].find(isSuiteLanguage);
    const names = Object.entries(fieldsOf(fieldsOf(config["description"])["names"])).filter(
      ([code, name]) => LANGUAGES.some((known) => known === code) && typeof name === "string" && name.trim() !== "",
    );
    if (names.length > 0) settings.title = Object.fromEntries(names) as Localised;
  }
  return settings;
}

/** The farthest first. Dodona looks no further than the repository. */
function configFiles(folder: string): string[] {
  const files = [join(folder, "config.json")];
  for (let above = resolve(folder); ; above = dirname(above)) {
    files.unshift(join(folder, relative(folder, above), "dirconfig.json"));
    if (dirname(above) === above || isFile(join(above, ".git")) || isFile(join(above, ".git/HEAD"))) break;
  }
  return files.filter(isFile);
}

function parseConfig(text: string, file: string): Record<string, unknown> {
  try {
    return fieldsOf(JSON.parse(text));
  } catch (error) {
    const [, cause, position] = /^(.*?)(?: (?:in JSON )?at position (\d+).*)?$/s.exec(messageOf(error)) ?? [];
    throw new InputError({ file, line: lineAt(text, Number(position ?? 0)), message: `invalid JSON: ${cause}` });
  }
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, Math.max(offset, 0)).split("\n").length;
}
