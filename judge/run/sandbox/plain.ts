import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Janitor, removeFolder } from "../../base/janitor.ts";
import { ENVIRONMENT, HARNESS_FOLDER, nodeArguments, type Launched } from "./launch.ts";

let janitor: Janitor | undefined;

/** Starts a child under Node's permission model alone, in a temporary folder. */
export function launchPlain(memoryBytes: number): Launched {
  janitor ??= new Janitor(mkdtempSync(join(realpathSync(tmpdir()), "assay-")));
  const folder = mkdtempSync(join(janitor.folder, "child-"));
  mkdirSync(join(folder, "work"));
  // Detached, so that a Ctrl-C does not look like a crash of the submission.
  const child = spawn(process.execPath, nodeArguments(folder, HARNESS_FOLDER, memoryBytes), {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    env: ENVIRONMENT,
    cwd: folder,
    detached: process.platform !== "win32",
  });
  janitor.watch(child);
  child.on("close", () => removeFolder(folder));
  return { process: child, pid: () => child.pid, kill: () => void child.kill("SIGKILL"), folder };
}
