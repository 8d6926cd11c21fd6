import { lstatSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { digest } from "../base/cache.ts";
import { readSubmission, type Submission } from "../compile/submission.ts";
import { withoutBeside } from "../compile/surroundings.ts";
import type { Beside } from "../model/surroundings.ts";
import { reachedFrom } from "../source/imports.ts";

const OWN_NAMES = ["submission.ts", "submission.js"];
const SKIPPED = /^(\..*|node_modules|__MACOSX)$/;
const MISNAMED = /\.([cm]?[jt]sx?\.\w+|[jt]sx|txt)$|^[^.]+$/i;
const MAX_FOLDERS = 5000;

export interface Found {
  submission: Submission;
  /** The file or folder that its paths start from. */
  path: string;
}

/** An exercise's folder in a template: the student's file and what it imports. `stub` is the digest of the stub. */
export function readOwnFolder(path: string, stub?: string, beside?: Beside): Found {
  const whole = withoutBeside(readSubmission(path), beside);
  const { settings } = whole;
  const tests = whole.tests && withHelpers(whole.tests, whole.files);
  const own = OWN_NAMES.filter((name) => lstatSync(join(path, name), { throwIfNoEntry: false })?.isFile());
  // Data files can be what makes the folder too large.
  const files = whole.tooLarge
    ? Object.fromEntries(own.flatMap((name) => Object.entries(readSubmission(join(path, name)).files)))
    : whole.files;
  const isStub = (name: string): boolean => digest(files[name] ?? "") === stub;
  const others = Object.entries(files).filter(([name]) => !isStub(name) && !name.startsWith("files/"));
  const hasOtherCode = others.some(([name]) => !name.endsWith(".json"));
  const entry = own.find((name) => !isStub(name)) ?? (hasOtherCode ? undefined : own[0]);
  if (entry !== undefined && Object.hasOwn(files, entry))
    return {
      submission: {
        settings,
        tests,
        files: Object.fromEntries(reachedFrom(entry, files).map((file) => [file, files[file] ?? ""])),
      },
      path,
    };
  return {
    submission: own.length > 0 && hasOtherCode ? { settings, tests, files: Object.fromEntries(others) } : whole,
    path,
  };
}

function withHelpers(tests: Record<string, string>, files: Record<string, string>): Record<string, string> {
  const all = { ...files, ...tests };
  return Object.fromEntries(
    Object.keys(tests).flatMap((test) => reachedFrom(test, all).map((file) => [file, all[file] ?? ""])),
  );
}

/** In an upload or a repository, whatever its layout. It follows no link and no import out of `root`. */
export function findSubmission(root: string, exercise: string, stub?: string, beside?: Beside): Found {
  const { folders, files } = listed(root);
  const hasCode = ({ submission }: Found): boolean =>
    Boolean(submission.tooLarge ?? Object.keys(submission.files)[0] ?? submission.tests);
  const named = folders.filter((folder) => posix.basename(folder).toLowerCase() === exercise.toLowerCase());
  const innermost = named.filter((folder) => !named.some((other) => other.startsWith(`${folder}/`)));
  const [own, ...rivals] = innermost.map((folder) => readOwnFolder(join(root, folder), stub, beside)).filter(hasCode);
  if (own && rivals.length === 0) return own;
  const whole = readOwnFolder(root, stub, beside);
  if (hasCode(whole)) return whole;
  const [only, ...others] = files.filter((file) => MISNAMED.test(posix.basename(file)));
  if (only === undefined || others.length > 0) return whole;
  return { submission: readSubmission(join(root, only)), path: join(root, only) };
}

function listed(root: string): { folders: string[]; files: string[] } {
  const folders = [""];
  const files: string[] = [];
  for (const folder of folders) {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (SKIPPED.test(entry.name)) continue;
      if (entry.isFile()) files.push(posix.join(folder, entry.name));
      if (entry.isDirectory() && folders.length < MAX_FOLDERS) folders.push(posix.join(folder, entry.name));
    }
  }
  return { folders, files };
}
