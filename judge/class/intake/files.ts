import { decodeText } from "../../base/encoding.ts";
import { inEveryLanguage, LANGUAGES, localise, type Localised } from "../../base/language.ts";
import { fileProblem } from "../../base/problem.ts";
import { MAX_SUBMISSION_BYTES, MAX_SUBMISSION_FILES } from "../../compile/submission.ts";
import { INTAKE_WORDS, type IntakeWords } from "../../messages/intake.ts";
import { importedFiles } from "../../source/imports.ts";
import { extensionOf, nameOf, pathOf, stemOf, type Entry } from "./entry.ts";

export const MAX_ZIP_BYTES = 64 * 1024 * 1024;
const MAX_ZIP_ENTRIES = 100_000;
const MAX_ZIPS = 20;
const MAX_ZIP_DEPTH = 3;

export const isArchive = (name: string): boolean => /\.(zip|rar|7z|tar|tgz|gz|bz2|xz|zst)$/i.test(name);

export type File = Entry & { text: string };

/** Its note names a student's file, and says why that cannot be read. */
export class Unreadable extends Error {
  readonly note: Localised;

  /** Without a cause, it is the entry's obstacle. */
  constructor(entry: Entry, cause?: unknown) {
    const reason = cause === undefined ? (entry.obstacle ?? "") : fileProblem("", cause).message;
    const [en, nl] = LANGUAGES.map((language) => `${pathOf(entry)}: ${localise(reason, language)}`);
    super(en);
    this.note = { en, nl };
  }
}

/** Puts what each zip holds in its place, as a folder. An archive that does not open becomes an obstacle. */
export async function openZips(entries: Entry[]): Promise<Entry[]> {
  const left = { bytes: MAX_ZIP_BYTES, entries: MAX_ZIP_ENTRIES, zips: MAX_ZIPS };
  const open = async (entry: Entry, depth: number): Promise<Entry[]> => {
    if (!entry.read || !isArchive(nameOf(entry))) return [entry];
    const blocked = (say: (words: IntakeWords) => string): Entry[] => [
      { path: entry.path, obstacle: inEveryLanguage(INTAKE_WORDS, say) },
    ];
    if (extensionOf(nameOf(entry)) !== ".zip") return blocked((words) => words.notZip);
    try {
      if (depth >= MAX_ZIP_DEPTH || left.zips-- <= 0) return blocked((words) => words.badZip(words.tooManyZips));
      const bytes = await entry.read(left.bytes);
      if (!bytes) return blocked((words) => words.badZip(words.largeZip(MAX_ZIP_BYTES / 2 ** 20)));
      left.bytes -= bytes.length;
      const listed = (await (await import("./zip.ts")).listZip(bytes, left.entries)).entries;
      left.entries -= listed.length;
      const folder = [...entry.path.slice(0, -1), stemOf(nameOf(entry))];
      const opened: Entry[][] = [];
      for (const inner of listed) opened.push(await open({ ...inner, path: [...folder, ...inner.path] }, depth + 1));
      return opened.flat();
    } catch (error) {
      return blocked((words) => words.badZip(fileProblem("", error).message));
    }
  };
  const opened: Entry[][] = [];
  for (const entry of entries) opened.push(await open(entry, 0));
  return opened.flat();
}

/** Undefined when together they are past the limits of one submission. */
export async function readFiles(entries: Entry[]): Promise<File[] | undefined> {
  if (entries.length > MAX_SUBMISSION_FILES) return undefined;
  const files: File[] = [];
  let left = MAX_SUBMISSION_BYTES;
  for (const entry of entries) {
    const bytes = await entry.read?.(left).catch((error: unknown) => Promise.reject(new Unreadable(entry, error)));
    if (!bytes) return undefined;
    left -= bytes.length;
    files.push({ ...entry, text: decodeText(bytes) });
  }
  return files;
}

function exceedsLimits(files: File[]): boolean {
  const bytes = files.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  return files.length > MAX_SUBMISSION_FILES || bytes > MAX_SUBMISSION_BYTES;
}

/** Adds what the files import from elsewhere in the upload. Undefined when that makes them too large. */
export async function withImports(found: File[], all: Entry[]): Promise<File[] | undefined> {
  const byPath = new Map(found.map((file) => [pathOf(file), file]));
  const available = new Map(all.filter(({ read }) => read).map((entry) => [pathOf(entry), entry]));
  for (const [path, { text }] of byPath) {
    for (const target of importedFiles(path, text, (each) => byPath.has(each) || available.has(each))) {
      if (byPath.has(target)) continue;
      const imported = await readFiles([available.get(target) as Entry]);
      if (!imported || exceedsLimits([...byPath.values(), ...imported])) return undefined;
      byPath.set(target, imported[0] as File);
    }
  }
  return [...byPath.values()].sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
}
