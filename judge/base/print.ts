import { fstatSync, writeFileSync } from "node:fs";
import { isatty } from "node:tty";
import { fileProblem, InputError } from "./problem.ts";

/** Writes to standard output. Into a file, Node's own stream takes a short write on a full disk for success. */
export function print(text: string): void {
  // Windows has no short writes, and cannot always tell what a descriptor is.
  if (process.platform === "win32") return void process.stdout.write(text);
  const target = fstatSync(1);
  if (!target.isFile() && (!target.isCharacterDevice() || isatty(1))) return void process.stdout.write(text);
  try {
    writeFileSync(1, text);
  } catch (error) {
    throw new InputError(fileProblem("standard output", error));
  }
}
