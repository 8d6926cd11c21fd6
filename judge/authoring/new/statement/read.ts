import { extname } from "node:path";
import type { Language } from "../../../base/language.ts";
import { InputError } from "../../../base/problem.ts";
import { readText } from "../../../spec/disk.ts";
import { MEGABYTE } from "../../../spec/limits.ts";
import type { Line, Statement } from "./statement.ts";

const MAX_BYTES = 2 * MEGABYTE;
const MAX_STRAY_NULS = 3;

export async function readStatement(file: string): Promise<Statement> {
  const saved = readText(file, MAX_BYTES);
  // An export may leave a stray NUL, and a binary file is full of them.
  const text = saved.replaceAll("\0", "");
  if (saved.length - text.length > MAX_STRAY_NULS || /^(%PDF-|\{\\rtf)/.test(text)) {
    throw new InputError({ file, message: "this is not a text file", remedy: "Save it as Markdown, HTML or text." });
  }
  if (text.trim() === "") throw new InputError({ file, message: "this statement is empty" });
  const statement = await readAs(extname(file).toLowerCase(), text);
  for (const line of statement.lines) line.text = tidy(line.text);
  return statement;
}

async function readAs(extension: string, text: string): Promise<Statement> {
  const isMarkdown = /^\.(md|markdown)$/.test(extension);
  if (/^\.x?html?$/.test(extension) || (!isMarkdown && /^\s*<(!doctype|html|p|div|h\d|pre)\b/i.test(text))) {
    return (await import("./html.ts")).readHtml(text);
  }
  if (isMarkdown || /^\s*```/m.test(text)) return (await import("./markdown.ts")).readMarkdown(text);
  const lines = text.split("\n").map((line, index) => ({ text: line, number: index + 1 }));
  return {
    lines,
    description: text.replace(/^[ \t]*>{1,3} .*(?:\n.*\S.*)*/gm, (session) => `\`\`\`\n${session}\n\`\`\``),
  };
}

/** Pages and word processors put in characters that nobody sees. */
const tidy = (text: string): string =>
  text
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(/[\u200b\u00ad\ufeff]/g, "")
    .trimEnd();

const COMMON_WORDS = {
  en: /\b(the|and|that|with|write|returns?|function|example|of|to|given|input|output)\b/gi,
  nl: /\b(de|het|een|en|van|dat|die|met|schrijf|functie|voorbeeld|moet|invoer|uitvoer)\b/gi,
};

export function guessLanguage(lines: Line[]): Language {
  const prose = lines.flatMap(({ text, block }) => (block ? [] : text)).join("\n");
  const count = (language: Language): number => prose.match(COMMON_WORDS[language])?.length ?? 0;
  return count("nl") > count("en") ? "nl" : "en";
}
