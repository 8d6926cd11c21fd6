import { mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileProblem, InputError } from "./problem.ts";

/** Replaces a file in one step, so that no reader and no crash ever sees half of it. It keeps links and the mode. */
export function writeAtomically(path: string, content: string | Uint8Array, { isPrivate = false } = {}): void {
  let draft: string | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: isPrivate ? 0o700 : undefined });
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) return writeFileSync(path, content);
    const target = existing ? realpathSync(path) : path;
    draft = `${target}.${process.pid}.tmp`;
    writeFileSync(draft, content, { mode: isPrivate ? 0o600 : existing?.mode });
    renameSync(draft, target);
  } catch (error) {
    if (draft !== undefined) rmSync(draft, { force: true });
    throw new InputError(fileProblem(path, error));
  }
}
