import type { ChildProcess } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "../../base/installation.ts";
import { THREAD_CLOCK } from "../protocol.ts";
import { engineFlags } from "./engine.ts";

export type Isolation = "os" | "node";

/** A child's folder as reports name it, and as the `os` level really mounts it. */
export const HOME_ALIAS = "/assay";
export const HARNESS_FOLDER: string = join(packageRoot, "dist", "child");
export const ENVIRONMENT = { TZ: "UTC" };

export interface Launched {
  /** Its standard error and descriptor 3 are pipes. */
  process: ChildProcess;
  /** Of Node itself; undefined until it is known. */
  pid(): number | undefined;
  kill(): void;
  /** Its folder on the judge's disk, if it has one. */
  folder?: string;
}

/** Node's arguments at both levels: the permission model, and a heap that fits the memory limit. */
export function nodeArguments(home: string, harness: string, memoryBytes: number): string[] {
  const major = Number.parseInt(process.versions.node);
  const knows = (flag: string): boolean => major > 20 && process.allowedNodeEnvironmentFlags.has(flag);
  const readable = [home, harness, ...(process.platform === "linux" ? [THREAD_CLOCK] : [])];
  return [
    knows("--permission") ? "--permission" : "--experimental-permission",
    ...readable.map((path) => `--allow-fs-read=${path}`),
    `--allow-fs-write=${home}`,
    // SQLite opens files without asking the permission model.
    ...(knows("--no-experimental-sqlite") ? ["--no-experimental-sqlite"] : []),
    "--experimental-vm-modules",
    "--no-warnings",
    "--preserve-symlinks-main",
    ...engineFlags(memoryBytes),
    join(harness, "boot.cjs"),
  ];
}
