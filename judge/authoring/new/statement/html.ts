import { Parser } from "htmlparser2";
import type { Line, Statement } from "./statement.ts";

const PARAGRAPH = /^(p|h[1-6]|li|td|th|dt|dd|blockquote|table|ul|ol|hr|summary|figure|section)$/;
const UNSEEN = /^(script|style|title|template)$/;
const FOOTNOTE = /^\s*\[?\d{1,3}\]?\s*$/;

export function readHtml(html: string): Statement {
  const { lines, title } = htmlLines(html, 1);
  return { lines, title, description: asMarkdown(html) };
}

export function htmlLines(html: string, firstLine: number): Pick<Statement, "lines" | "title"> {
  const lines: Line[] = [];
  const open: { name: string; block?: Line["block"] }[] = [];
  const headings = new Map<string, string>();
  let current: Line | undefined;
  let [counted, number] = [0, firstLine];
  let afterBreak = false;

  const block = (): Line["block"] => open.find((element) => element.block)?.block;
  const inside = (pattern: RegExp): boolean => open.some(({ name }) => pattern.test(name));
  const line = (): Line => {
    for (; counted < parser.startIndex; counted++) if (html[counted] === "\n") number++;
    if (!current) lines.push((current = { text: "", number, block: block() }));
    return current;
  };
  const endLine = (always: boolean): void => {
    if (always) line();
    current = undefined;
  };
  const boundary = (name: string, isBlock: boolean): void => {
    if (isBlock || name === "div" || PARAGRAPH.test(name)) endLine(false);
    if (PARAGRAPH.test(name) && !block()) endLine(true);
  };
  const addText = (text: string): void => {
    const keepsLines = block() !== undefined || inside(/^(code|samp|tt)$/);
    text.split("\n").forEach((part, index) => {
      // A line break in the file right after a <br> is the same break.
      if (index > 0 && keepsLines && !afterBreak) endLine(block() !== undefined);
      if (index > 0) afterBreak = false;
      const shown = keepsLines ? part : `${index > 0 ? " " : ""}${part}`.replace(/[ \t]+/g, " ");
      if (!current && (keepsLines ? shown === "" : shown.trim() === "")) return;
      const isNew = !current;
      const target = line();
      if (isNew) target.number += index;
      target.text += keepsLines || /[^ ]$/.test(target.text) ? shown : shown.replace(/^ /, "");
      afterBreak = false;
    });
  };

  const parser: Parser = new Parser({
    onopentag(name, { class: classes = "", style = "" }) {
      const isBlock = name === "pre" || (name === "div" && /white-space:\s*pre/.test(style));
      boundary(name, isBlock);
      if (name === "br") endLine(true);
      afterBreak ||= name === "br";
      open.push({ name, ...(isBlock && { block: { language: "" } }) });
      const own = block();
      if (own) own.language ||= /\blang(?:uage)?-(\w+)/.exec(classes)?.[1] ?? "";
    },
    onclosetag(name) {
      boundary(name, open.pop()?.block !== undefined);
      if (/^(h1|title)$/.test(name)) headings.set(`${name} ended`, "");
    },
    ontext(text) {
      const heading = open.find(({ name }) => /^(h1|title)$/.test(name))?.name;
      if (heading && !headings.has(`${heading} ended`)) headings.set(heading, (headings.get(heading) ?? "") + text);
      if (inside(UNSEEN)) return;
      if (inside(/^sup$/) && FOOTNOTE.test(text)) (line().footnotes ??= []).push(text.trim());
      else addText(text);
    },
  });
  parser.end(html);
  return { lines, title: (headings.get("h1") ?? headings.get("title"))?.replace(/\s+/g, " ").trim() };
}

/** Markdown passes HTML on, but reads an indented line as code, and ends all but a `<pre>` at an empty line. */
function asMarkdown(html: string): string {
  const body = /<body\b[^>]*>([^]*)<\/body>/i.exec(html)?.[1] ?? html;
  const parts = body.split(/(<pre\b[^]*?<\/pre>)/i);
  const tidy = parts.map((part, index) => (index % 2 ? part : part.replace(/\n\s+/g, "\n").trim()));
  return `${tidy.filter(Boolean).join("\n\n")}\n`;
}
