import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync, type Stats } from "node:fs";
import { join } from "node:path";
import { CacheEntry } from "../base/cache.ts";
import { decodeText, isMarked } from "../base/encoding.ts";
import { fileProblem, InputError } from "../base/problem.ts";
import type { Sources } from "../base/sources.ts";
import { mayImportFiles, resolveImport, specifiersIn } from "../source/imports.ts";
import { MAX_FOLDER_BYTES, MAX_FOLDER_ENTRIES, MEGABYTE } from "./limits.ts";

export type FileContent = string | { base64: string };

function attempt<Result>(path: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    throw new InputError(fileProblem(path, error));
  }
}

export const inspect = (path: string): Stats => attempt(path, () => statSync(path));
export const namesIn = (folder: string): string[] => attempt(folder, () => readdirSync(folder)).sort();
export const bytesOf = (file: string): Buffer => attempt(file, () => readFileSync(file));

export const isFile = (path: string): boolean => statsOf(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => statsOf(path)?.isDirectory() ?? false;

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function readText(file: string, maxBytes: number): string {
  return decodeText(readBytes(file, maxBytes));
}

export function readBytes(file: string, maxBytes: number): Buffer {
  if (inspect(file).size > maxBytes) {
    throw new InputError({ file, message: `this file is larger than the limit of ${maxBytes / MEGABYTE} MB` });
  }
  return bytesOf(file);
}

/** The entry and all that it imports. An import that is not found is left for the compiler to report. */
export function readSources(folder: string, entry: string): Sources {
  const paths = new Set([entry]);
  const files: [string, string][] = [];
  let size = 0;
  for (const path of paths) {
    const text = readText(join(folder, path), MAX_FOLDER_BYTES);
    size += text.length;
    if (size > MAX_FOLDER_BYTES) {
      const message = `with its imports, this module is larger than the limit of ${MAX_FOLDER_BYTES / MEGABYTE} MB`;
      throw new InputError({ file: join(folder, entry), message });
    }
    files.push([path, text]);
    for (const specifier of cachedSpecifiers(path, text))
      paths.add(resolveImport(path, specifier, (candidate) => isFile(join(folder, candidate))) ?? path);
  }
  return { entry, files: Object.fromEntries(files) };
}

/** With a cached plan, this would be the only parse of the exercise's code. */
function cachedSpecifiers(path: string, text: string): string[] {
  if (!mayImportFiles(text)) return [];
  const cached = new CacheEntry<string[]>("imports", `${path} ${text}`);
  const known = cached.read();
  const specifiers = known ?? specifiersIn(path, text);
  if (!known) cached.write(specifiers);
  return specifiers;
}

const NO_SAMPLE = /^(\.|readme\b|thumbs\.db$|desktop\.ini$)|\.md$/i;

export const samplesIn = (folder: string): string[] => namesIn(folder).filter((name) => !NO_SAMPLE.test(name));

const CLUTTER = new Set([".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep"]);

/** Every file below a folder, by POSIX path. All are measured before any is read. */
export function readFolder(folder: string): Record<string, FileContent> {
  const paths: string[] = [];
  const folders = [""];
  let size = 0;
  for (const prefix of folders) {
    for (const name of namesIn(join(folder, prefix)).filter((entry) => !CLUTTER.has(entry))) {
      const stats = inspect(join(folder, prefix, name));
      if (stats.isDirectory()) folders.push(`${prefix}${name}/`);
      if (stats.isFile()) {
        paths.push(prefix + name);
        size += stats.size;
      }
      if (size > MAX_FOLDER_BYTES || paths.length + folders.length - 1 > MAX_FOLDER_ENTRIES) {
        const limit = size > MAX_FOLDER_BYTES ? `${MAX_FOLDER_BYTES / MEGABYTE} MB` : `${MAX_FOLDER_ENTRIES} entries`;
        const remedy = "Keep smaller files here, or let a property generate them.";
        throw new InputError({ file: folder, message: `this folder holds more than the limit of ${limit}`, remedy });
      }
    }
  }
  return Object.fromEntries(paths.map((path) => [path, contentOf(path, bytesOf(join(folder, path)))]));
}

/** Only a name can tell Windows-1252, or UTF-16 without a byte order mark, from binary data. */
const TEXT_NAME = /\.(txt|csv|tsv|json|md|html?|xml|ya?ml|log|in|out)$/i;
// oxlint-disable-next-line no-control-regex -- all but tab, newline, form feed and escape
const CONTROL = /[\0-\x08\x0e-\x1a\x1c-\x1f]/;

function contentOf(path: string, bytes: Buffer): FileContent {
  const mayBeText = TEXT_NAME.test(path) || isMarked(bytes) || (isUtf8(bytes) && !bytes.includes(0));
  const text = mayBeText && !path.endsWith(".bin") ? decodeText(bytes) : undefined;
  return text === undefined || CONTROL.test(text) ? { base64: bytes.toString("base64") } : text;
}
