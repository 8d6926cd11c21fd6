import { groupBy } from "../../base/group-by.ts";
import { TOOLING } from "../../compile/submission.ts";
import { resolveImport, specifiersIn } from "../../source/imports.ts";
import { isNamedFor, type Course } from "../gradebook/exercises.ts";
import { isCode, nameOf, stemOf, type Entry } from "./entry.ts";
import { readFiles } from "./files.ts";

const TELLING_STEM = /^(solution|submission|index|main)$/i;

export const isFromCanvas = ({ serial }: Entry): boolean => serial !== undefined;

/** Canvas adds a number to a name that the student has used before. The number may also be the student's own. */
export function originalName(entry: Entry): string {
  return isFromCanvas(entry) ? nameOf(entry).replace(/-\d+(?=\.\w+$)/, "") : nameOf(entry);
}

/** Takes Canvas's number off a file where an import needs that, or where the name alone means something. */
export async function withOwnNames(entries: Entry[], { exercises }: Course): Promise<Entry[]> {
  const numbered = entries.filter((entry) => originalName(entry) !== nameOf(entry));
  if (numbered.length === 0) return entries;
  const names = new Set(entries.filter(isFromCanvas).map(nameOf));
  const code = await readFiles(entries.filter((entry) => isFromCanvas(entry) && entry.read && isCode(nameOf(entry))));
  const originals = groupBy(numbered, originalName);
  const imported = new Set(
    (code ?? []).flatMap((file) =>
      specifiersIn(nameOf(file), file.text).map(
        (specifier) =>
          resolveImport(nameOf(file), specifier, (path) => names.has(path)) ??
          resolveImport(nameOf(file), specifier, (path) => originals.has(path)),
      ),
    ),
  );
  const isTelling = (name: string): boolean =>
    TOOLING.test(name) ||
    TELLING_STEM.test(stemOf(name)) ||
    exercises.some((each) => isNamedFor(stemOf(name), each) || each.plan.beside?.provided.includes(name));
  return entries.map((entry) => {
    const [name, original] = [nameOf(entry), originalName(entry)];
    if (names.has(original) || imported.has(name) || isTelling(name)) return entry;
    // Two that claim an imported name both get it, and are then reported as namesakes.
    const isNeeded = imported.has(original) || (isTelling(original) && originals.get(original)?.length === 1);
    return isNeeded ? { ...entry, path: [...entry.path.slice(0, -1), original] } : entry;
  });
}
