import { definedIn } from "../../source/declarations.ts";
import { isNamedFor, type Course } from "../gradebook/exercises.ts";
import { byTop, extensionOf, inside, isCode, isFolder, nameOf, stemOf, type Entry } from "./entry.ts";
import { isArchive, MAX_ZIP_BYTES, readFiles } from "./files.ts";
import { MAX_ENTRIES } from "./folder.ts";
import { readFullLabel, readLabel } from "./platforms.ts";
import { mayBeCode } from "./scope.ts";

export const USUAL_STEM = /^(solution|submission|source|index|main|oplossing)$/i;
const PROJECT_PART = /^(src|lib|dist|build|out|bin|tests?|exercises|coverage|.*\.(test|spec|config|d))$/i;
const MAX_PARTS_READ = 20;

/** Whether two parts of a folder answer the same question, under names that one project would not give them. */
export async function holdsRivals(entries: Entry[], course: Course): Promise<boolean> {
  const isOwnPart = (stem: string): boolean =>
    USUAL_STEM.test(stem) || PROJECT_PART.test(stem) || course.exercises.some((each) => isNamedFor(stem, each));
  const parts = [...byTop(entries)].filter(([name]) => !isOwnPart(stemOf(name)));
  const stemByAnswer = new Map<string, string>();
  for (const [name, below] of parts.slice(0, MAX_PARTS_READ)) {
    if (readFullLabel(name)) return true;
    for (const answer of await answersIn(below, course)) {
      if ((stemByAnswer.get(answer) ?? stemOf(name)) !== stemOf(name)) return true;
      stemByAnswer.set(answer, stemOf(name));
    }
  }
  return false;
}

/** The documents that lie beside one folder with the whole class. Empty for any other layout. */
export async function straysAmong(tops: Map<string, Entry[]>, course: Course): Promise<string[]> {
  const [folder, other] = [...tops].filter(([, below]) => isFolder(below));
  if (!folder || other || readLabel(folder[0], true)) return [];
  const files = [...tops].filter(([name]) => name !== folder[0]);
  const entries = inside(folder[1]);
  if (files.length === 0 || files.length >= byTop(entries).size) return [];
  for (const [name, below] of files) {
    if (isCode(name) || isArchive(name) || readLabel(name, false)) return [];
    if ((await answersIn(below, course)).length > 0) return [];
  }
  return (await holdsRivals(entries, course)) ? files.map(([name]) => name) : [];
}

/** What a zip holds, if that is a platform's download rather than one student's work. */
export async function downloadIn(entry: Entry): Promise<Entry[] | undefined> {
  if (extensionOf(nameOf(entry)) !== ".zip" || readLabel(nameOf(entry), false)) return undefined;
  try {
    const bytes = await entry.read?.(MAX_ZIP_BYTES);
    const entries = bytes ? (await (await import("./zip.ts")).listZip(bytes, MAX_ENTRIES)).entries : [];
    const tops = [...byTop(entries).keys()];
    const labelled = tops.filter((name) => readLabel(name, false));
    return labelled.length > tops.length / 2 || tops.includes("info.csv") ? entries : undefined;
  } catch {
    // It gets a row that says why it cannot be read.
    return undefined;
  }
}

export async function answersIn(entries: Entry[], { exercises }: Course): Promise<string[]> {
  const code = entries.filter((entry) => (entry.read && isCode(nameOf(entry))) || mayBeCode(entry));
  const files = (await readFiles(code).catch(() => undefined)) ?? [];
  const wanted = exercises.flatMap((exercise) => exercise.wanted);
  return files.flatMap((file) => definedIn(nameOf(file), file.text, wanted));
}
