import { spawn, type ChildProcess } from "node:child_process";
import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Problem } from "../../base/problem.ts";
import { ENVIRONMENT, HARNESS_FOLDER, HOME_ALIAS, nodeArguments, type Launched } from "./launch.ts";

/** For the exercise's files, a case's own, its input and what it writes. The folder lives in memory. */
const HOME_BYTES = 96 * 1024 * 1024;
const HARNESS_MOUNT = "/judge";
const INFO_FD = 4;

export function findBubblewrap(): string | undefined {
  if (process.platform !== "linux") return undefined;
  const folders = (process.env["PATH"] ?? "/usr/bin").split(delimiter).filter((folder) => folder.startsWith("/"));
  return folders.map((folder) => join(folder, "bwrap")).find((path) => existsSync(path));
}

export function withoutBubblewrap(): Problem {
  return process.platform === "linux"
    ? { message: "bubblewrap (bwrap) was not found", remedy: "Install it, as with `sudo apt install bubblewrap`." }
    : { message: "this system is not Linux", remedy: "Grade on Linux with bubblewrap." };
}

export function brokenBubblewrap(lastWords: string): Problem {
  return {
    message: `bubblewrap does not work here: ${lastWords}`,
    remedy:
      "It needs user namespaces. On Ubuntu 24.04, AppArmor forbids them: run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`, or give bwrap the profile in docs/isolation.md. A container must allow them too.",
  };
}

let systemMounts: string[] | undefined;

/** Node and the libraries that it loaded, rather than all of /usr: courses are often kept in /usr/src. */
function mountsForNode(): string[] {
  const libraries = readFileSync("/proc/self/maps", "utf8").match(/\/.*\.so(\.[\d.]+)?$/gm) ?? [];
  const roots = ["/lib", "/lib64", "/usr/lib64"].flatMap((path) => {
    try {
      return ["--symlink", readlinkSync(path), path];
    } catch {
      return ["--ro-bind-try", path, path];
    }
  });
  const paths = new Set([
    ...libraries.map(dirname),
    process.execPath,
    "/etc/ld.so.cache",
    "/usr/share/nodejs",
    "/usr/share/icu",
  ]);
  return [...[...paths].flatMap((path) => ["--ro-bind-try", path, path]), ...roots];
}

/** Starts a child with no network, no view of other processes, and only its own folder to write in. */
export function launchInBubblewrap(bubblewrap: string, memoryBytes: number): Launched {
  systemMounts ??= mountsForNode();
  const options = [
    ["--unshare-all", "--as-pid-1", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--hostname", "assay"],
    ["--info-fd", String(INFO_FD)],
    systemMounts,
    ["--ro-bind", HARNESS_FOLDER, HARNESS_MOUNT],
    ["--proc", "/proc", "--dev-bind", "/dev/null", "/dev/null", "--dev-bind", "/dev/urandom", "/dev/urandom"],
    ["--size", String(HOME_BYTES), "--tmpfs", HOME_ALIAS, "--dir", `${HOME_ALIAS}/work`, "--chdir", HOME_ALIAS],
    ["--remount-ro", "/"],
  ].flat();
  const child = spawn(
    bubblewrap,
    [...options, process.execPath, ...nodeArguments(HOME_ALIAS, HARNESS_MOUNT, memoryBytes)],
    {
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
      env: ENVIRONMENT,
      detached: true,
    },
  );
  let info = "";
  child.stdio?.[INFO_FD]?.on("data", (chunk: Buffer) => (info += chunk.toString())).on("error", () => undefined);
  const pid = (): number | undefined => Number(/"child-pid":\s*(\d+)\D/.exec(info)?.[1]) || undefined;
  return { process: child, pid, kill: () => killSandbox(child, pid()) };
}

/** Killing Node lets bubblewrap collect it. The other way round leaves a zombie in a container without an init. */
function killSandbox(bubblewrap: ChildProcess, pid: number | undefined): void {
  if (bubblewrap.exitCode !== null || bubblewrap.signalCode !== null) return;
  try {
    // Until the sandbox is set up, its first process would outlive bubblewrap, so the whole group has to go.
    if (bubblewrap.pid !== undefined) process.kill(pid ?? -bubblewrap.pid, "SIGKILL");
  } catch {
    // It has ended, and bubblewrap is about to.
    bubblewrap.kill("SIGKILL");
  }
}
