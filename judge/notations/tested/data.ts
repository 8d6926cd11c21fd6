import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { digest } from "../../base/cache.ts";
import { decodeText } from "../../base/encoding.ts";
import { fileProblem, InputError } from "../../base/problem.ts";
import { inspect, isFile, type FileContent } from "../../spec/disk.ts";
import { MAX_FOLDER_BYTES, MEGABYTE } from "../../spec/limits.ts";
import type { SuiteFiles } from "./folder.ts";

/** The digest of each file that was looked for, by path; null for one that was not there. */
export type Consulted = Record<string, string | null>;

/** The files that a suite names. It remembers which, since only parsing the suite can tell. */
export class DataFiles {
  readonly folder: string;
  readonly consulted: Consulted = {};
  private readonly contents = new Map<string, FileContent | undefined>();

  constructor({ folder, file }: SuiteFiles) {
    this.folder = folder === undefined ? dirname(file) : join(folder, "evaluation");
  }

  read(name: string): FileContent | undefined {
    const path = join(this.folder, name);
    if (!this.contents.has(path)) {
      const bytes = bytesOf(path);
      this.consulted[path] = bytes ? digest(bytes) : null;
      this.contents.set(path, bytes && contentOf(bytes));
    }
    return this.contents.get(path);
  }
}

export function isUnchanged(consulted: Consulted): boolean {
  return Object.entries(consulted).every(([path, known]) => {
    const bytes = bytesOf(path);
    return known === (bytes ? digest(bytes) : null);
  });
}

function bytesOf(file: string): Buffer | undefined {
  if (!isFile(file)) return undefined;
  if (inspect(file).size > MAX_FOLDER_BYTES) {
    throw new InputError({ file, message: `this file is larger than the limit of ${MAX_FOLDER_BYTES / MEGABYTE} MB` });
  }
  try {
    return readFileSync(file);
  } catch (error) {
    throw new InputError(fileProblem(file, error));
  }
}

function contentOf(bytes: Buffer): FileContent {
  const text = decodeText(bytes);
  // oxlint-disable-next-line no-control-regex -- no text holds these
  return /[\0-\x08]/.test(text) ? { base64: bytes.toString("base64") } : text;
}
