import katex from "katex";
import type { MarkdownIt } from "markdown-it";
import { escapeMarkup } from "../../report/html/escape.ts";

/** As in Pandoc, single dollars hug their formula and no digit follows them. So `$5 or $10` holds none. */
const SINGLE = String.raw`(?<![\w$\\])\$(?![\s$])(?:\\.|[^$\\\x60])+?(?<![\s(])\$(?![\w$])`;
const DOLLARS = String.raw`\$\$(?:\\.|[^$\\\x60])+?\$\$|${SINGLE}`;
const BRACKETS = String.raw`\\\(.+?\\\)|\\\[.+?\\\]`;
const FORMULA = new RegExp(`(${DOLLARS}|${BRACKETS})`, "s");

/**
 * The markup of text that may hold formulas. Dodona writes `$$…$$` within a sentence too, so that is only set apart
 * when it `standsAlone` in its paragraph, or has lines of its own.
 */
export function withFormulas(text: string, standsAlone: boolean): string {
  const parts = text.split(FORMULA);
  const markup = parts.map((part, index) => {
    if (index % 2 === 0 || isPrices(part)) return escapeMarkup(part);
    const fence = /^\$[^$]/.test(part) ? 1 : 2;
    const isApart = part.startsWith("$$") && ((standsAlone && part === text.trim()) || part.startsWith("$$\n"));
    const displayMode = isApart || part.startsWith("\\[") || /\\begin\{(align|equation|gather)/.test(part);
    const options = { displayMode, throwOnError: false, strict: false, errorColor: "var(--bad)", maxSize: 50 };
    return katex.renderToString(part.slice(fence, -fence), options);
  });
  return markup.join("");
}

/** Such as `$5 here and 6$`: a number, and then words. */
function isPrices(formula: string): boolean {
  return /^\$[\d.,]+ +\p{L}{2,}\b[^\\]*$/u.test(formula);
}

/** Keeps Markdown's hands off formulas, so that `withFormulas` finds them in the HTML as they were written. */
export function keepFormulas(markdown: MarkdownIt): void {
  const inline = new RegExp(String.raw`\\\$|${DOLLARS}|\\\(.+?\\\)`, "sy");
  markdown.inline.ruler.before("escape", "formula", (state, silent) => {
    inline.lastIndex = state.pos;
    const [found] = inline.exec(state.src) ?? [];
    if (found === undefined || state.pos + found.length > state.posMax || isPrices(found)) return false;
    // In an element of its own, an escaped dollar pairs with no other.
    if (!silent) state.push("html_inline", "", 0).content = found === "\\$" ? "<span>$</span>" : escapeMarkup(found);
    state.pos += found.length;
    return true;
  });
  markdown.block.ruler.before(
    "fence",
    "formula",
    (state, first, end, silent) => {
      const lineAt = (line: number): string => state.getLines(line, line + 1, state.blkIndent, false).trim();
      const opener = lineAt(first);
      if (opener !== "$$" && opener !== "\\[") return false;
      let last = first + 1;
      while (last < end && !lineAt(last).endsWith(opener === "$$" ? "$$" : "\\]")) last++;
      if (last === end) return false;
      if (silent) return true;
      const formula = state.getLines(first, last + 1, state.blkIndent, false);
      state.push("html_block", "", 0).content = `<p>${escapeMarkup(formula)}</p>\n`;
      state.line = last + 1;
      return true;
    },
    { alt: ["paragraph"] },
  );
}
