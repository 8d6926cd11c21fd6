import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Janitor, removeFolder } from "../../base/janitor.ts";
import { fileProblem, MachineError } from "../../base/problem.ts";
import { MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES } from "../protocol.ts";
import { ENVIRONMENT, HARNESS_FOLDER, nodeArguments, type Launched } from "./launch.ts";

let janitor: Janitor | undefined;

export function requireTemporaryRoom(): void {
  const { bavail, bsize, files, ffree } = statfsSync(tmpdir());
  if (bavail * bsize < MAX_WRITTEN_BYTES || (files > 0 && ffree < MAX_WRITTEN_FILES))
    throw unusable("the disk is full");
}

function unusable(cause: string): MachineError {
  return new MachineError(`the temporary folder ${tmpdir()} cannot be used: ${cause}`);
}

function newHome(): string {
  try {
    janitor ??= new Janitor(mkdtempSync(join(realpathSync(tmpdir()), "assay-")));
    const folder = mkdtempSync(join(janitor.folder, "child-"));
    mkdirSync(join(folder, "work"));
    return folder;
  } catch (error) {
    throw unusable(fileProblem("", error).message);
  }
}

/** Starts a child under Node's permission model alone, in a temporary folder. */
export function launchPlain(memoryBytes: number): Launched {
  const folder = newHome();
  // Detached, so that a Ctrl-C does not look like a crash of the submission.
  const child = spawn(process.execPath, nodeArguments(folder, HARNESS_FOLDER, memoryBytes), {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    env: ENVIRONMENT,
    cwd: folder,
    detached: process.platform !== "win32",
  });
  janitor?.watch(child);
  child.on("close", () => removeFolder(folder));
  return { process: child, pid: () => child.pid, kill: () => void child.kill("SIGKILL"), folder };
}
