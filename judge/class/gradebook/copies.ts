import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { fileProblem, InputError } from "../../base/problem.ts";
import { writeAtomically } from "../../base/write.ts";

/** A file of a batch that somebody changed, and the name under which that version lives on. */
export interface Copy {
  file: string;
  copy: string;
  /** False where nothing tells what the batch wrote. */
  isSure: boolean;
}

export const COPY_MARK = /\.edited-\d+(?=\.\w+$)/;

export const digestOfBytes = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex");

/** Undefined for a file that is not there. */
export function bytesOf(file: string): Buffer | undefined {
  try {
    return existsSync(file) ? readFileSync(file) : undefined;
  } catch (error) {
    throw new InputError(fileProblem(file, error));
  }
}

/** Gives the name of the copy, which never replaces an earlier one. */
export function keepCopy(file: string, bytes: Buffer): string {
  for (let count = 1; ; count++) {
    const extension = extname(file);
    const copy = `${file.slice(0, -extension.length)}.edited-${count}${extension}`;
    const earlier = bytesOf(copy);
    if (!earlier) writeAtomically(copy, bytes);
    if (!earlier || earlier.equals(bytes)) return basename(copy);
  }
}

/** Whether the next table only adds columns to this one, so that nothing is lost. */
export function isContainedIn(table: string, next: string): boolean {
  const lines = next.split("\r\n");
  return table.split("\r\n").every((line, index) => line === "" || `${lines[index]},`.startsWith(`${line},`));
}
