import { STARTER_STEM } from "../../source/entries.ts";
import { isNamedFor, type Course, type Exercise } from "../gradebook/exercises.ts";
import { extensionOf, isCode, nameOf, pathOf, stemOf, type Entry } from "./entry.ts";
import { originalName } from "./renamed.ts";
import type { Upload } from "./students.ts";

export const isModule = (entry: Entry): boolean =>
  entry.read !== undefined && (isCode(nameOf(entry)) || extensionOf(nameOf(entry)) === ".json");

export function mayBeCode(entry: Entry): boolean {
  const name = nameOf(entry);
  const isText = stemOf(name) === name || [".txt", ".tsx", ".jsx"].includes(extensionOf(name));
  return entry.read !== undefined && isText && !/^(readme|licen[cs]e)/i.test(name);
}

/** Whether an upload is known to be for the exercise that it is searched for. */
export function isMeantFor(upload: Upload | undefined, { isCourse }: Course): boolean {
  return upload?.exercise !== undefined || !isCourse;
}

export interface Scope {
  entries: Entry[];
  /** Whether the name of a file or folder chose them. */
  isNamed: boolean;
}

/** The entries that may be for this exercise: its own folder, or else all that is not named for another. */
export function scopeOf(entries: Entry[], exercise: Exercise, course: Course, isForIt: boolean): Scope {
  const inFolder = (entry: Entry, of: Exercise): boolean =>
    entry.path.slice(0, -1).some((part) => isNamedFor(part, of));
  // `lab-1.js` is for the exercise `lab-1` if there is one, and otherwise for `lab`.
  const isFile = (entry: Entry, of: Exercise): boolean =>
    isNamedFor(stemOf(nameOf(entry)), of) ||
    (isNamedFor(stemOf(originalName(entry)), of) &&
      !course.exercises.some((each) => isNamedFor(stemOf(nameOf(entry)), each)));
  const others = course.exercises.filter((other) => other !== exercise);
  const isAt = (entry: Entry, { id }: Exercise): boolean => `/${pathOf(entry)}`.includes(`/${id}/`);
  // Two exercises of a course can share a name, and a repository can be named after one exercise of several.
  const isTheirs = (entry: Entry): boolean =>
    others.some((other) => (isAt(entry, other) || isFile(entry, other)) && !isFile(entry, exercise) && !endsAt(entry));
  const endsAt = (entry: Entry): boolean => `/${entry.path.slice(0, -1).join("/")}`.endsWith(`/${exercise.id}`);
  const counts = (entry: Entry): boolean => isCode(nameOf(entry)) || mayBeCode(entry) || entry.obstacle !== undefined;

  const folder = entries.filter((entry) => inFolder(entry, exercise) && !isTheirs(entry));
  if (folder.some(counts)) return { entries: folder, isNamed: true };
  const named = entries.filter((entry) => isFile(entry, exercise) && counts(entry));
  const rest = entries.filter((entry) => !others.some((other) => inFolder(entry, other) || isFile(entry, other)));
  // For one exercise, what the files define outweighs what they are called.
  if (named.length > 0 && !isForIt) return { entries: named, isNamed: true };
  const isStarter = (entry: Entry): boolean => isCode(nameOf(entry)) && stemOf(nameOf(entry)) === STARTER_STEM;
  if (named.length > 0 && exercise.wanted.length === 0)
    return { entries: [...new Set([...named, ...rest.filter(isStarter)])], isNamed: true };
  return { entries: isForIt ? entries : rest, isNamed: named.length > 0 };
}
