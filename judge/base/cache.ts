import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { packageRoot } from "./installation.ts";
import { writeAtomically } from "./write.ts";

const MAX_ENTRIES = 400;
const MAX_ENTRY_LENGTH = 16 * 1024 * 1024;
const DIGEST_LENGTH = 64;

let buildId: string | undefined;

/** Changes with the content of the judge. */
export function judgeIdentity(): string {
  return (buildId ??= readFileSync(join(packageRoot, "dist", "build-id"), "utf8"));
}

/** All that a grade depends on besides the exercise and the submission. Node is the truth about what code does. */
export function graderIdentity(): string {
  return `${judgeIdentity()}-node-${process.versions.node}`;
}

export function digest(text: string | Buffer): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Undefined when ASSAY_CACHE is `off`. No sandbox can reach this folder. */
export function cacheFolder(): string | undefined {
  const { ASSAY_CACHE, XDG_CACHE_HOME } = process.env;
  return ASSAY_CACHE === "off" ? undefined : ASSAY_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "assay");
}

/** One cached piece of JSON. An entry that is missing, damaged or cannot be written only costs time. */
export class CacheEntry<Data> {
  private readonly name: string;

  /** `content` is everything that the data depends on, besides the judge and Node. */
  constructor(kind: string, content: string) {
    this.name = `${kind}-${digest(`${graderIdentity()} ${content}`).slice(0, 40)}`;
  }

  read(): Data | undefined {
    try {
      const folder = cacheFolder();
      if (folder === undefined) return undefined;
      const stored = readFileSync(join(folder, this.name), "utf8");
      const json = stored.slice(DIGEST_LENGTH);
      return stored.startsWith(digest(this.name + json)) ? (JSON.parse(json) as Data) : undefined;
    } catch {
      return undefined;
    }
  }

  write(data: Data): void {
    try {
      const folder = cacheFolder();
      const json = folder === undefined ? "" : JSON.stringify(data);
      if (folder === undefined || json.length > MAX_ENTRY_LENGTH) return;
      writeAtomically(join(folder, this.name), digest(this.name + json) + json, { isPrivate: true });
      prune(folder);
    } catch {
      // The next run works it out again.
    }
  }
}

function prune(folder: string): void {
  const names = readdirSync(folder).filter((name) => /^[a-z]+-[\da-f]{20}/.test(name));
  if (names.length <= MAX_ENTRIES) return;
  const byAge = names
    .map((name) => ({ name, time: statSync(join(folder, name)).mtimeMs }))
    .sort((a, b) => a.time - b.time);
  for (const { name } of byAge.slice(0, MAX_ENTRIES / 2)) rmSync(join(folder, name), { force: true });
}
