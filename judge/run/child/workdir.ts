import type { Stats } from "node:fs";
import { dirname, join } from "node:path";
import type { Files } from "../../model/plan.ts";
import { MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES } from "../protocol.ts";
import { holdsMoreThan, listFolder } from "../written.ts";
import { Buffer, lstatSync, mkdirSync, process, readFileSync, rmSync, utimesSync, writeFileSync } from "./host.ts";
import type { Reach } from "./reach.ts";

/** Any write moves a file's time away from this one, however soon it follows. */
const PLACED_AT_SECONDS = 1_000_000_000;
/** Putting files in place late is timed as part of a step, so it is only for so few that it does not show. */
const MAX_LATE_FILES = 16;
const MAX_LATE_LENGTH = 32 * 1024;
const LONE_SURROGATE = /[\ud800-\udfff]/u;

/** The working directory. Files that a case left alone are not written again for the next. */
export class Workdir {
  /** By code that showed no way to write. */
  mayHaveChanged = false;
  private readonly placed = new Map<string, { content: Files[string]; bytes: number; stats?: Stats }>();
  private wanted: Files = {};
  /** Until a submission asks for the file system, it cannot tell what is on the disk. */
  private inUse = false;
  private isFilled = false;

  constructor(
    private readonly path: string,
    private readonly reach: Reach,
  ) {}

  prepare(files: Files): void {
    this.wanted = files;
    this.isFilled = false;
    if (this.inUse) this.use();
  }

  /** Code that can only read gets a few small files when it asks for one that `textOf` does not give. */
  use(): void {
    this.inUse = true;
    const contents = Object.values(this.wanted);
    const isSmall = (content: Files[string]): boolean =>
      typeof content === "string" && content.length <= MAX_LATE_LENGTH;
    const areFew = contents.length + this.placed.size <= MAX_LATE_FILES && contents.every(isSmall);
    if (this.reach.includes("node") || !areFew) this.fill();
  }

  /** What reading a file as UTF-8 would give, for as long as the files are not on the disk. */
  textOf(path: unknown): string | undefined {
    if (this.isFilled || typeof path !== "string") return undefined;
    const folder = path.startsWith("./") ? "./" : `${this.path}/`;
    const name = path.startsWith(folder) ? path.slice(folder.length) : path;
    const content = Object.hasOwn(this.wanted, name) && this.wanted[name];
    return typeof content === "string" && !LONE_SURROGATE.test(content) ? content : undefined;
  }

  /** Removes what a case wrote, while a failure to do so can still be put down to that case. */
  tidy(): void {
    if (!this.reach.includes("node") && !this.mayHaveChanged) return;
    this.mayHaveChanged = false;
    if (process.cwd() !== this.path) process.chdir(this.path);
    if (this.inUse) this.sweep();
  }

  private sweep(): void {
    const found = listFolder(this.path, Infinity);
    for (const [name, { stats }] of this.placed)
      if (!stats || !isSame(stats, found.get(name))) this.placed.delete(name);
    const kept = [...this.placed.keys()];
    for (const [name, stats] of found) {
      const stays = stats.isDirectory() ? kept.some((file) => file.startsWith(`${name}/`)) : this.placed.has(name);
      if (!stays) rmSync(join(this.path, name), { recursive: true, force: true });
    }
  }

  isOverfull(): boolean {
    if (!this.inUse) return false;
    const bytes = [...this.placed.values()].reduce((sum, file) => sum + file.bytes, MAX_WRITTEN_BYTES);
    return holdsMoreThan(this.path, { bytes, entries: 2 * this.placed.size + MAX_WRITTEN_FILES });
  }

  read(names: string[]): Record<string, string | null> {
    this.fill();
    const read = (name: string): string | null => {
      try {
        return readFileSync(join(this.path, name), "utf8");
      } catch {
        return null;
      }
    };
    return Object.fromEntries(names.map((name) => [name, read(name)]));
  }

  fill(): void {
    if (this.isFilled) return;
    this.inUse = this.isFilled = true;
    const unwanted = [...this.placed.keys()].filter((name) => !Object.hasOwn(this.wanted, name));
    for (const name of unwanted) this.placed.delete(name);
    if (unwanted.length > 0) this.sweep();
    for (const [name, content] of Object.entries(this.wanted)) {
      if (this.placed.get(name)?.content === content) continue;
      const path = join(this.path, name);
      if (name.includes("/")) mkdirSync(dirname(path), { recursive: true });
      const bytes = typeof content === "string" ? content : Buffer.from(content.base64, "base64");
      writeFileSync(path, bytes);
      const mayChange = this.reach.includes("node");
      if (mayChange) utimesSync(path, PLACED_AT_SECONDS, PLACED_AT_SECONDS);
      this.placed.set(name, {
        content,
        bytes: Buffer.byteLength(bytes),
        stats: mayChange ? lstatSync(path) : undefined,
      });
    }
  }
}

function isSame(before: Stats, after: Stats | undefined): boolean {
  return (["mtimeMs", "size", "ino", "mode"] as const).every((field) => before[field] === after?.[field]);
}
