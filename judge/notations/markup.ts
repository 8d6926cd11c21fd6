import { parseDocument } from "htmlparser2";
import { markupOf, type Markup } from "../values/markup.ts";
import type { Value } from "../values/value.ts";

type Parsed = ReturnType<typeof parseDocument>["children"][number];

/** An element that is written under a prompt. */
export function readMarkup(html: string): Value {
  return { t: "markup", text: markupOf({ children: parseDocument(html).children.flatMap(treeOf) }) };
}

function treeOf(node: Parsed): Markup | never[] {
  if ("attribs" in node)
    return {
      name: node.name.toLowerCase(),
      attributes: Object.entries(node.attribs),
      children: node.children.flatMap(treeOf),
    };
  return node.nodeType === 3 ? node.data : [];
}
