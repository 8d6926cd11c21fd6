import { DomUtils, parseDocument } from "htmlparser2";
import xss, { type IFilterXSSOptions } from "xss";

export type Node = ReturnType<typeof parseDocument>["children"][number];

const TAGS =
  `a abbr b blockquote br caption center cite code col colgroup dd del details dfn div dl dt em figcaption figure
  h1 h2 h3 h4 h5 h6 hr i iframe img ins kbd li mark ol p pre q s samp small source span strong sub summary sup table tbody
  td tfoot th thead tr tt u ul var video`.split(/\s+/);
const ATTRIBUTES = "align alt class colspan height href id open rowspan src start style title width".split(" ");
const STYLES = "color background-color text-align vertical-align width max-width font-weight font-style".split(" ");

/** With their content, once there is a tree. */
const DROPPED = ["script", "style", "title"];
/** Other unknown tags are shown, since `Array<number>` in a sentence is meant as text. */
const UNWRAPPED =
  /^(!doctype|html|body|meta|link|base|main|section|article|header|footer|nav|aside|head|font|picture|form)$/;

const OPTIONS: IFilterXSSOptions = {
  whiteList: Object.fromEntries([...TAGS, ...DROPPED].map((tag) => [tag, ATTRIBUTES])),
  css: { whiteList: Object.fromEntries(STYLES.map((name) => [name, true])) },
  onIgnoreTag: (tag) => (UNWRAPPED.test(tag) ? "" : undefined),
  // The library would drop a plain relative path. Each address is judged afterwards, by ./addresses.ts.
  onTagAttr: (_tag, name, value) => (name === "href" || name === "src" ? `${name}="${quoted(value)}"` : undefined),
};

function quoted(value: string): string {
  return value.replace(/["<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * A tree with only elements and attributes that can run nothing, but for `href` and `src`. A drawing becomes a
 * picture, in which no script runs.
 */
export function sanitise(html: string): Node[] {
  const pictured = html.replace(/<svg\b[\s\S]*?<\/svg>/gi, (drawing) => {
    const whole = /^[^>]*\bxmlns=/.test(drawing)
      ? drawing
      : `<svg xmlns="http://www.w3.org/2000/svg"${drawing.slice(4)}`;
    return `<img alt="" src="data:image/svg+xml;base64,${Buffer.from(whole).toString("base64")}">`;
  });
  const tree = parseDocument(xss(pictured, OPTIONS));
  for (const element of DomUtils.findAll(({ name }) => DROPPED.includes(name), tree)) DomUtils.removeElement(element);
  return tree.children;
}
