import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../base/problem.ts";
import { writeAtomically } from "../../base/write.ts";
import type { Result } from "../../model/result.ts";
import type { Digests } from "./baselines.ts";
import { bytesOf, COPY_MARK, digestOfBytes, isContainedIn, keepCopy, type Copy } from "./copies.ts";

const FORMAT_VERSION = 1;
const STATE = ".assay/batch.json";
const RESULTS = ".assay/results";
export const GRADES = "grades.csv";
export const INDEX = "index.html";
export const REPORTS = "reports";
export const SIMILARITY = "similarity.csv";
export const UPLOAD = "upload.csv";
export const FEEDBACK = "feedback.zip";
export const ADJUSTMENTS = "adjustments.csv";
/** With the names that it gets from editors and by mistake. */
export const ADJUSTMENTS_ALIKE = /^adjustments?\.(csv|xlsx?|ods|txt|tsv|numbers)/i;

/** What staff open, and may edit. */
const SHEETS = [GRADES, SIMILARITY, UPLOAD, FEEDBACK];
export const OUTPUTS = [INDEX, ...SHEETS];

const REPORT_PATH = /^reports(\/[\p{L}\p{N}\p{M}_-]+){1,2}$/u;
const DRAFT = /\.\d+\.tmp$/;

/** The score of each student on each exercise, or null for one that had no grade. */
export type Scores = [student: string, exercise: string, earned: number | null][];

/** All that one release reads of another's. Results are keyed by the judge, so only their own writer reads them. */
interface State extends Digests {
  formatVersion: number;
  /** The reports that are ours to replace and remove, without their extensions. */
  reports: string[];
  /** Of the last batch that ran to its end. */
  scores: Scores;
  /** The sheets that are ours, each with the digest of what was written. That is empty where it is not known. */
  sheets: Partial<Record<string, string>>;
}

const NO_STATE: State = {
  formatVersion: FORMAT_VERSION,
  reports: [],
  scores: [],
  sheets: {},
  submissions: [],
  adjustments: [],
};

/** The output folder of a batch. It touches no file that it did not write. */
export class Store {
  readonly copies: Copy[] = [];
  /** Undefined for a new folder. */
  private state: State | undefined;
  private readonly isDamaged: boolean = false;
  private readonly real: string | undefined;

  constructor(readonly folder: string) {
    if (existsSync(folder) && !statSync(folder).isDirectory()) {
      throw new InputError({ file: folder, message: "--out must be a folder, and this is a file" });
    }
    this.real = existsSync(folder) ? realpathSync(folder) : undefined;
    if (!existsSync(join(folder, STATE))) return;
    const state = readJson<Partial<State>>(join(folder, STATE));
    if (typeof state?.formatVersion === "number" && state.formatVersion > FORMAT_VERSION) {
      const remedy = "Update Assay, or give another folder to --out.";
      throw new InputError({ file: folder, message: "a newer release of Assay wrote this folder", remedy });
    }
    const reports = Array.isArray(state?.reports) ? state.reports.filter((path) => REPORT_PATH.test(path)) : undefined;
    this.isDamaged = reports === undefined;
    const sheets = SHEETS.filter((name) => name === GRADES || typeof state?.sheets?.[name] === "string");
    this.state = {
      formatVersion: FORMAT_VERSION,
      reports: reports ?? [],
      scores: listsIn(state?.scores),
      sheets: Object.fromEntries((this.isDamaged ? SHEETS : sheets).map((name) => [name, state?.sheets?.[name] ?? ""])),
      submissions: listsIn(state?.submissions),
      adjustments: listsIn(state?.adjustments),
    };
  }

  get earlierDigests(): Digests {
    return this.state ?? NO_STATE;
  }

  get earlierScores(): Scores {
    return this.state?.scores ?? [];
  }

  /** Whether a path inside the input was written by this batch, or by another one. */
  isOutput(path: string, isFolder: boolean): boolean {
    if (isFolder && (path === this.real || existsSync(join(path, STATE)))) return true;
    if (dirname(path) !== this.real) return false;
    const name = basename(path).replace(DRAFT, "");
    if (!isFolder && ADJUSTMENTS_ALIKE.test(name)) return true;
    if (this.state === undefined) return false;
    const isCopy = COPY_MARK.test(name) && SHEETS.includes(name.replace(COPY_MARK, ""));
    return name === REPORTS || name === INDEX || isCopy || Object.hasOwn(this.state.sheets, name);
  }

  /** Records which reports and sheets may be written, before any is. Refuses if that would replace somebody else's file. */
  claim(reports: string[], sheets: string[]): void {
    const ours = new Set(this.state?.reports);
    const isNew = (report: string): boolean => !ours.has(report) && !this.isDamaged;
    const fresh = existsSync(join(this.folder, REPORTS)) ? reports.filter(isNew).flatMap(filesOf) : [];
    const taken = [
      ...sheets.filter((name) => this.state?.sheets[name] === undefined),
      ...(this.state ? [] : [INDEX]),
      ...fresh,
    ]
      .map((file) => join(this.folder, file))
      .find((file) => lstatSync(file, { throwIfNoEntry: false }));
    if (taken !== undefined) {
      const remedy = "Move it away, or give another folder to --out.";
      throw new InputError({ file: taken, message: "this file would be replaced, and no batch wrote it", remedy });
    }
    const unwritten = Object.fromEntries(sheets.map((name) => [name, ""]));
    this.save({ reports: [...new Set([...ours, ...reports])], sheets: { ...unwritten, ...this.state?.sheets } });
  }

  /** Undefined for one that is absent or damaged. */
  result(key: string): Result | undefined {
    const stored = readJson<{ key?: string; result?: Result }>(this.resultFile(key));
    return stored?.key === key ? stored.result : undefined;
  }

  keep(key: string, result: Result): void {
    writeAtomically(this.resultFile(key), JSON.stringify({ formatVersion: FORMAT_VERSION, key, result }));
  }

  /** With `mayBeThere`, a file that already has this content is left alone. */
  write(path: string, content: string, mayBeThere = true): void {
    const file = join(this.folder, path);
    if (!mayBeThere || readText(file) !== content) writeAtomically(file, content);
  }

  remove(path: string): void {
    rmSync(join(this.folder, path), { force: true });
  }

  /** `content` is the text, or something that writes the file. A version that somebody edited goes to a copy. */
  async writeSheet(name: string, content: string | ((file: string) => Promise<unknown>)): Promise<void> {
    const file = join(this.folder, name);
    this.preserve(name, typeof content === "string" ? content : undefined);
    if (typeof content === "string") this.write(name, content);
    else await content(file);
    const written = bytesOf(file);
    this.save({ sheets: { ...this.state?.sheets, [name]: written && digestOfBytes(written) } });
  }

  /** Removes what an earlier batch wrote under this name. With `staysOurs`, a new version will follow. */
  retire(name: string, staysOurs: boolean): void {
    if (this.state?.sheets[name] === undefined) return;
    this.preserve(name, undefined);
    this.remove(name);
    this.save({ sheets: { ...this.state.sheets, [name]: staysOurs ? "" : undefined } });
  }

  private preserve(name: string, next: string | undefined): void {
    const file = join(this.folder, name);
    const [bytes, written] = [bytesOf(file), this.state?.sheets[name]];
    if (!bytes || digestOfBytes(bytes) === written || bytes.toString() === next) return;
    if (!written && next !== undefined && isContainedIn(bytes.toString(), next)) return;
    this.copies.push({ file: name, copy: keepCopy(file, bytes), isSure: Boolean(written) });
  }

  /** Removes the reports and results that the finished batch has no use for, and what a crash left half written. */
  finish(reports: Set<string>, keys: Set<string>, scores: Scores, digests: Digests): void {
    const claimed = this.state?.reports ?? [];
    const ours = new Set([...OUTPUTS, STATE, ...claimed.flatMap(filesOf)].map((file) => join(this.folder, file)));
    const stale = claimed.filter((report) => !reports.has(report)).flatMap(filesOf);
    for (const file of stale) this.remove(file);
    for (const file of filesIn(join(this.folder, RESULTS))) {
      const key = /^([\da-f]{40})\.json/.exec(basename(file))?.[1];
      if (key !== undefined && (!keys.has(key) || DRAFT.test(file))) rmSync(file, { force: true });
    }
    for (const folder of new Set([...ours].map(dirname))) {
      const files = filesIn(folder);
      for (const file of files)
        if (DRAFT.test(file) && ours.has(file.replace(DRAFT, ""))) rmSync(file, { force: true });
      if (files.length === 0 && existsSync(folder)) rmdirSync(folder);
    }
    this.save({ reports: [...reports].sort(), scores, ...digests });
  }

  private save(changes: Partial<State>): void {
    this.state = { ...NO_STATE, ...this.state, ...changes };
    this.write(STATE, JSON.stringify(this.state));
  }

  private resultFile(key: string): string {
    return join(this.folder, RESULTS, `${key}.json`);
  }
}

function listsIn<List>(stored: List[] | undefined): List[] {
  return Array.isArray(stored) ? stored.filter((each) => Array.isArray(each)) : [];
}

function filesOf(report: string): string[] {
  return [`${report}.json`, `${report}.html`];
}

function filesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

function readText(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}

function readJson<Data>(file: string): Data | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8")) as Data;
  } catch {
    return undefined;
  }
}
