import { readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { root } from "./workspace.ts";

export interface CodeBlock {
  /** The first word after the fence, such as `sh`. */
  language: string;
  code: string;
  /** The nearest heading above it, and the paragraph right before it, as Markdown. */
  heading: string;
  lead: string;
  line: number;
}

/** The fenced blocks of a page, such as `docs/spec.md`, in order. */
export function codeBlocks(page: string): CodeBlock[] {
  const tokens = new MarkdownIt().parse(readFileSync(join(root, page), "utf8"), {});
  let heading = "";
  return tokens.flatMap((token, index) => {
    if (token.type === "heading_open") heading = tokens[index + 1].content;
    if (token.type !== "fence") return [];
    const lead = tokens[index - 1]?.type === "paragraph_close" ? tokens[index - 2].content : "";
    return { language: token.info.trim().split(/\s/)[0], code: token.content, heading, lead, line: token.map[0] + 1 };
  });
}
