import MarkdownIt from "markdown-it";
import { htmlLines } from "./html.ts";
import type { Line, Statement } from "./statement.ts";

export function readMarkdown(text: string): Statement {
  // Without HTML blocks, a fence right inside a <div> is still a fence.
  const markdown = new MarkdownIt({ html: false });
  const written = text.split("\n");
  const code = new Map<number, Line>();
  const fenced = new Set<number>();
  let title: string | undefined;
  markdown.parse(text, {}).forEach(({ type, tag, map, content, info }, index, tokens) => {
    if (type === "heading_open" && tag === "h1") title ??= tokens[index + 1]?.content.replace(/[`*]/g, "");
    if (!map || (type !== "fence" && type !== "code_block")) return;
    const block = { language: (/\blang=(\w+)/.exec(info) ?? /(\w+)/.exec(info))?.[1] ?? "" };
    if (type === "fence") for (let at = map[0]; at < map[1]; at++) fenced.add(at);
    const first = type === "fence" ? map[0] + 1 : map[0];
    const rows = content.replace(/\n$/, "").split("\n");
    rows.forEach((row, offset) => code.set(first + offset, { text: row, number: first + offset + 1, block }));
  });

  const lines: Line[] = [];
  let isQuotedSession = false;
  for (let at = 0; at < written.length; at++) {
    let row = written[at] ?? "";
    isQuotedSession = row.startsWith("> >>> ") || (isQuotedSession && /^>( |$)/.test(row));
    if (isQuotedSession) row = row.slice(2);
    const opensPre = !fenced.has(at) && /^[^`]*<pre\b/i.test(row);
    const end = opensPre ? written.findIndex((later, index) => index >= at && /<\/pre>/i.test(later)) : -1;
    if (end >= 0) {
      lines.push(...htmlLines(written.slice(at, end + 1).join("\n"), at + 1).lines);
      at = end;
    } else {
      lines.push(
        code.get(at) ?? { text: fenced.has(at) ? "" : plain(row, markdown.utils.unescapeAll), number: at + 1 },
      );
    }
  }
  return { lines, title, description: text };
}

/** Emphasis inside a line stays, because in an example without a fence `*` and `_` are code. */
function plain(row: string, unescape: (text: string) => string): string {
  const text = row.replace(/<\/?(br|p|b|strong|em|code|h[1-6]|div|span)\b[^<>]*>|\\$/gi, "").trim();
  if (/^\{:.*\}$/.test(text)) return "";
  const quoted = /^(?:> |[-*] )?`([^`]+)`$/.exec(text)?.[1];
  return quoted ?? unescape(text.replace(/^(>+ )?(\*\*|`)(.+)\2$/, "$1$3"));
}
