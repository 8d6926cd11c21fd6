import type { Words } from "../../messages/checks.ts";
import type { Construct, Rule } from "../../model/plan.ts";

export function nounFor(construct: Construct, { rules }: Words): string {
  if (construct.is === "import")
    return construct.name === undefined ? rules.nouns.imports : `\`import ${construct.name}\``;
  if (!("name" in construct)) return rules.nouns[construct.is];
  return `\`${construct.is === "method" ? "." : ""}${construct.name}\``;
}

/** Such as " in `sum`". */
export function scopeFor(within: readonly string[], { rules }: Words): string {
  return within.length > 0 ? rules.within(within.map((name) => `\`${name}\``).join(", ")) : "";
}

export function titleOf(
  form: Rule["form"],
  constructs: readonly Construct[],
  within: readonly string[],
  words: Words,
): string {
  const nouns = constructs.map((each) => nounFor(each, words)).join(", ");
  return (words.rules.titles[form](nouns) + scopeFor(within, words)).replaceAll("`", "");
}
