import { isOfKind, itemsIn, type Files, type Plan } from "../model/plan.ts";

export function mentions(text: string, name: string): boolean {
  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![\\w$-]|\\w/)${escaped}(?![\\w$-]|\\.\\w)`).test(text);
}

/**
 * The files that visible tests need: those that they name, and those without which the reference fails.
 * `worksWith` is absent when there is no working reference to try; the files in the description then count too.
 */
export async function visibleFiles(
  { files, tabs }: Plan,
  description: string,
  worksWith?: (files: Files) => Promise<boolean>,
): Promise<Files> {
  const cases = itemsIn({ tabs }).filter(isOfKind("case"));
  const texts = cases.map(({ steps, stdin, args, before, after }) =>
    [stdin, ...args, before?.body, after?.body, ...steps.map(({ shown }) => shown)].join("\n"),
  );
  const isNamed = (path: string): boolean =>
    (!worksWith && mentions(description, path)) ||
    cases.some((item, index) => !Object.hasOwn(item.files, path) && mentions(texts[index] ?? "", path));
  const withheld = new Set<string>();
  const without = (more: string[]): Files =>
    Object.fromEntries(Object.entries(files).filter(([path]) => !withheld.has(path) && !more.includes(path)));

  // Halving finds the few files that the reference opens by a name of its own.
  const unnamed = Object.keys(files).filter((path) => !isNamed(path));
  const groups = unnamed.length > 0 ? [unnamed] : [];
  for (const group of groups) {
    if (!worksWith || (await worksWith(without(group)))) for (const path of group) withheld.add(path);
    else if (group.length > 1) groups.push(group.slice(0, group.length / 2), group.slice(group.length / 2));
  }
  return without([]);
}
