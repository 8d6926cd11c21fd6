import { spawn, type ChildProcess } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ENVIRONMENT, HARNESS_FOLDER, nodeArguments, type Launched } from "./launch.ts";

/** Reads lists of process ids until the judge is gone, however it went, and then cleans up after it. */
const JANITOR = `while read -r line; do pids=$line; done
[ -z "$pids" ] || kill -9 $pids
for try in 1 2 3; do chmod -R u+rwx "$1"; rm -rf "$1" && break; sleep 1; done`;

const isPosix = process.platform !== "win32";
const running = new Set<ChildProcess>();
let scratch: { folder: string; janitor: ChildProcess | undefined } | undefined;

/** Starts a child under Node's permission model alone, in a temporary folder. */
export function launchPlain(memoryBytes: number): Launched {
  scratch ??= openScratch();
  const folder = mkdtempSync(join(scratch.folder, "child-"));
  mkdirSync(join(folder, "work"));
  // Detached, so that a Ctrl-C does not look like a crash of the submission.
  const child = spawn(process.execPath, nodeArguments(folder, HARNESS_FOLDER, memoryBytes), {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    env: ENVIRONMENT,
    cwd: folder,
    detached: isPosix,
  });
  running.add(child);
  tellJanitor();
  child.on("close", () => {
    running.delete(child);
    tellJanitor();
    remove(folder);
  });
  return { process: child, pid: () => child.pid, kill: () => void child.kill("SIGKILL"), folder };
}

function openScratch(): NonNullable<typeof scratch> {
  const folder = mkdtempSync(join(realpathSync(tmpdir()), "assay-"));
  const janitor = isPosix
    ? spawn("/bin/sh", ["-c", JANITOR, "assay-janitor", folder], {
        stdio: ["pipe", "ignore", "ignore"],
        env: { PATH: "/usr/bin:/bin" },
        cwd: "/",
        detached: true,
      })
    : undefined;
  janitor?.on("error", () => undefined).unref();
  (janitor?.stdin as Socket | undefined)?.on("error", () => undefined).unref();
  process.on("exit", () => {
    for (const child of running) child.kill("SIGKILL");
    if (remove(folder)) janitor?.kill("SIGKILL");
  });
  return { folder, janitor };
}

function tellJanitor(): void {
  scratch?.janitor?.stdin?.write(`${[...running].map(({ pid }) => pid ?? "").join(" ")}\n`);
}

/** What a submission made unremovable is left to the janitor. */
function remove(folder: string): boolean {
  try {
    rmSync(folder, { recursive: true, force: true });
    return true;
  } catch {
    return false;
  }
}
