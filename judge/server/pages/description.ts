import { DomUtils, ElementType } from "htmlparser2";
import markdownIt from "markdown-it";
import type { Language } from "../../base/language.ts";
import { escapeMarkup } from "../../report/html/escape.ts";
import { highlight } from "../../report/html/highlight.ts";
import type { Description } from "../../spec/description.ts";
import { ID_PREFIX, resolver, type Resolve } from "./addresses.ts";
import { keepFormulas, withFormulas } from "./formulas.ts";
import { sanitise, type Node } from "./sanitise.ts";

type Element = Extract<Node, { attribs: unknown }>;

const markdown = markdownIt({ html: true, linkify: true }).use(keepFormulas);
// A name such as `index.md` or `main.py` is no address.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

const EMPTY = new Set(["br", "col", "hr", "img", "source"]);
const EMBEDS = new Set(["iframe", "img", "video"]);
const LITERAL = new Set(["code", "kbd", "pre", "samp", "tt"]);
const HIGHLIGHTED = /\b(lang(uage)?-)?(ts|js|typescript|javascript|json)\b/i;
/** Dodona's Markdown can give an element a class or a size, as in `{: .callout}`. */
const ATTRIBUTE_LIST = /\{: ?(?:[.#][\w-]|[\w-]+=)[^{}\n]*\}/g;

/** Formulas take long to lay out, and a whole class opens the same page. */
const drawnPages = new WeakMap<Description, Map<string, string>>();

/** Safe markup of the page in this language, or else in another. Empty if there is none. */
export function descriptionMarkup(description: Description, language: Language, mediaBase: string): string {
  const drawn = drawnPages.get(description) ?? new Map<string, string>();
  const key = `${language} ${mediaBase}`;
  const markup = drawn.get(key) ?? drawPage(description, language, mediaBase);
  drawnPages.set(description, drawn.set(key, markup));
  return markup;
}

function drawPage(description: Description, language: Language, mediaBase: string): string {
  const pages = Object.entries(description.files).flatMap(([name, text]) =>
    typeof text === "string" ? [{ parts: name.toLowerCase().split(".").slice(1), text }] : [],
  );
  const preferred = [language, "md", "html", "en"].map((wanted) => pages.find(({ parts }) => parts[0] === wanted));
  const page = preferred.find(Boolean) ?? pages[0];
  if (!page) return "";
  const html = page.parts.at(-1) === "md" ? markdown.render(page.text) : page.text;
  // Drawn anew from a tree, so that no stray end tag closes a part of our own page.
  return draw(sanitise(html), resolver(description, mediaBase), false).trim();
}

function draw(nodes: Node[], resolve: Resolve, isLiteral: boolean): string {
  const drawn = nodes.map((node) => {
    if ("attribs" in node) return drawElement(node, resolve, isLiteral || LITERAL.has(node.name));
    if (node.type !== ElementType.Text) return "";
    if (isLiteral) return escapeMarkup(node.data);
    const standsAlone = nodes.length === 1 && /^(p|div|center)$/.test((node.parent as Element).name);
    return withFormulas(node.data.replace(ATTRIBUTE_LIST, ""), standsAlone);
  });
  return drawn.join("");
}

function drawElement(element: Element, resolve: Resolve, isLiteral: boolean): string {
  const { class: classes = "", id, href, src, ...attributes } = element.attribs;
  // The page has its own first heading.
  const name = element.name === "h1" ? "h2" : element.name;
  if (id) attributes["id"] = ID_PREFIX + id;
  const link = name === "a" && href !== undefined ? resolve(href) : undefined;
  if (link && !link.url.startsWith("data:")) attributes["href"] = link.url;
  if (EMBEDS.has(name)) {
    // A video can list its files within it.
    const listed = DomUtils.findOne((child) => child.name === "source", element.children);
    const address = src ?? listed?.attribs["src"] ?? "";
    const source = resolve(address);
    if (!source?.isOurs || name === "iframe") {
      const label = escapeMarkup(attributes["alt"] || attributes["title"] || address);
      const canLink = source && !source.url.startsWith("data:") && (element.parent as Element).name !== "a";
      return canLink ? `<a href="${escapeMarkup(source.url)}">${label}</a>` : label;
    }
    attributes["src"] = source.url;
  }
  if (name === "video") attributes["controls"] = "";
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeMarkup(value)}"`);
  const open = `<${name}${written.join("")}>`;
  if (EMPTY.has(name)) return open;
  const isCode = LITERAL.has(name) && HIGHLIGHTED.test(classes);
  const content = isCode
    ? highlight(DomUtils.textContent(element)).join("\n")
    : draw(element.children, resolve, isLiteral);
  return name === "table" ? `<div class="scrolls">${open}${content}</table></div>` : `${open}${content}</${name}>`;
}
