import type { Language } from "../base/language.ts";
import { shellWord } from "../explain/call.ts";
import { SUBMIT_WORDS } from "../messages/submit.ts";
import { TEMPLATE_WORDS } from "../messages/template.ts";

export interface Listed {
  /** Its path under exercises/. */
  name: string;
  title: string;
  stub: string;
  /** The file name of its description. */
  page: string | undefined;
}

export function readme(exercises: Listed[], judgeIsPath: boolean, language: Language): string {
  const first = exercises[0]?.name ?? "";
  const { start, end, path } = TEMPLATE_WORDS[language].readme(shellWord(first));
  const submitting = SUBMIT_WORDS[language].readme(shellWord(first));
  const rows = exercises.map(({ name, title, stub, page }) => {
    const file = `exercises/${name}/${stub}`;
    return `| ${page ? link(title, `exercises/${name}/${page}`) : escaped(title)} | ${link(file, file)} |`;
  });
  return `${[[start, "| --- | --- |", ...rows].join("\n"), end, submitting, ...(judgeIsPath ? [path] : [])].join("\n\n")}\n`;
}

function escaped(text: string): string {
  return text.replace(/[\\`*_[\]|<>&~]/g, "\\$&").replace(/\s+/g, " ");
}

function link(text: string, path: string): string {
  const target = path.split("/").map(encodeURIComponent).join("/");
  return `[${escaped(text)}](${target.replaceAll("(", "%28").replaceAll(")", "%29")})`;
}
