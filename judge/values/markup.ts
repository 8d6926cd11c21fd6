/** Text, an element, or without a name a row of nodes. */
export type Markup = string | { name?: string; attributes?: [string, string][]; children: Markup[] };

const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const FLAGS = /^(disabled|checked|selected|required|readonly|multiple|open|autofocus)$/;
const KEEPS_SPACES = /^(pre|textarea)$/;

/** One text for all ways to write the same thing: white space, and the order of attributes, classes and styles, do not count. */
export function markupOf(node: Markup, keepsSpaces = false): string {
  if (typeof node === "string") return escaped(keepsSpaces ? node : node.replace(/[ \t\n\r\f]+/g, " "));
  const { name, attributes = [], children } = node;
  const keeps = keepsSpaces || KEEPS_SPACES.test(name ?? "");
  const joined = children.reduce<Markup[]>((all, child) => {
    const last = all.at(-1);
    if (typeof child === "string" && typeof last === "string") all[all.length - 1] = last + child;
    else all.push(child);
    return all;
  }, []);
  const parts = joined.map((child) => markupOf(child, keeps));
  const inner = keeps
    ? parts.join("")
    : parts
        .filter((part) => part !== " ")
        .join("")
        .replace(/^ | $/g, "");
  if (name === undefined) return inner;
  const written = attributes.toSorted(([a], [b]) => (a < b ? -1 : 1)).map(([key, value]) => attribute(key, value));
  return `<${name}${written.join("")}>${VOID.test(name) ? "" : `${inner}</${name}>`}`;
}

function attribute(name: string, value: string): string {
  const sorted = (parts: string[], between: string): string => [...new Set(parts.filter(Boolean))].sort().join(between);
  const styles = (): string[] =>
    value.split(";").map((style) =>
      style
        .trim()
        .replace(/\s*:\s*/, ": ")
        .replace(/(?<= )0px\b/g, "0"),
    );
  // `disabled="disabled"` is `disabled`.
  if (FLAGS.test(name)) return ` ${name}`;
  const text = name === "class" ? sorted(value.split(/\s+/), " ") : name === "style" ? sorted(styles(), "; ") : value;
  if (text === "") return name === "class" || name === "style" ? "" : ` ${name}`;
  return ` ${name}="${escaped(text).replaceAll('"', "&quot;")}"`;
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\u00a0", "&nbsp;");
}
