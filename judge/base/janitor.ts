import { spawn, type ChildProcess } from "node:child_process";
import { rmSync } from "node:fs";
import type { Socket } from "node:net";

/** Reads lists of process ids until its input closes, which it does however the judge ends. */
const SCRIPT = `while read -r line; do pids=$line; done
[ -z "$pids" ] || kill -9 $pids
[ -z "$1" ] || for try in 1 2 3; do chmod -R u+rwx "$1"; rm -rf "$1" && break; sleep 1; done`;

/** Ends processes and removes a folder when the judge ends, even by a kill. Windows ends the processes by itself. */
export class Janitor {
  private readonly running = new Set<ChildProcess>();
  private readonly shell: ChildProcess | undefined;

  constructor(readonly folder = "") {
    if (process.platform !== "win32") {
      const options = { env: { PATH: "/usr/bin:/bin" }, cwd: "/", detached: true };
      this.shell = spawn("/bin/sh", ["-c", SCRIPT, "assay-janitor", folder], {
        ...options,
        stdio: ["pipe", "ignore", "ignore"],
      });
      this.shell.on("error", () => undefined).unref();
      (this.shell.stdin as Socket | null)?.on("error", () => undefined).unref();
    }
    process.on("exit", () => {
      for (const child of this.running) child.kill("SIGKILL");
      if (folder === "" || removeFolder(folder)) this.shell?.kill("SIGKILL");
    });
  }

  watch(child: ChildProcess): void {
    this.running.add(child);
    this.report();
    child.on("exit", () => {
      this.running.delete(child);
      this.report();
    });
  }

  private report(): void {
    this.shell?.stdin?.write(`${[...this.running].map(({ pid }) => pid ?? "").join(" ")}\n`);
  }
}

/** Lets the judge end while this process still runs. */
export function unrefAll(child: ChildProcess): void {
  child.unref();
  for (const stream of child.stdio ?? []) (stream as Socket | null | undefined)?.unref();
}

/** False if a submission made it unremovable; the janitor's shell then tries harder. */
export function removeFolder(folder: string): boolean {
  try {
    rmSync(folder, { recursive: true, force: true });
    return true;
  } catch {
    return false;
  }
}
