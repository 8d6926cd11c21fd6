import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { readSubmission, type Submission } from "../compile/submission.ts";
import { holdsOnlyStubs } from "../grade/asked.ts";
import type { Plan } from "../model/plan.ts";

const SKIPPED = /^(\..*|node_modules|__MACOSX)$/;
const MISNAMED = /\.([cm]?[jt]sx?\.\w+|[jt]sx|txt)$|^[^.]+$/i;
const MAX_FOLDERS = 5000;

export interface Found {
  submission: Submission;
  /** The file or folder that its paths start from. */
  path: string;
}

/**
 * The folder to grade in an upload or a repository, whatever its layout. The grader chooses among its files. It follows
 * no link and no import out of `root`.
 */
export function findSubmission(root: string, plan: Plan): Found {
  const { folders, files } = listed(root);
  const read = (path: string): Found => ({ submission: readSubmission(path, plan.files), path });
  const hasCode = ({ submission }: Found): boolean =>
    Boolean(submission.tooLarge ?? Object.keys(submission.files)[0] ?? submission.tests);
  const named = folders.filter((folder) => posix.basename(folder).toLowerCase() === plan.name.toLowerCase());
  const innermost = named.filter((folder) => !named.some((other) => other.startsWith(`${folder}/`)));
  const [own, ...rivals] = innermost.map((folder) => read(join(root, folder))).filter(hasCode);
  const sole = rivals.length === 0 ? own : undefined;
  if (sole && !holdsOnlyStubs(sole.submission, plan)) return sole;
  const whole = read(root);
  if (sole && (whole.submission.tooLarge || holdsOnlyStubs({ files: whole.submission.files }, plan))) return sole;
  if (hasCode(whole)) return whole;
  const [only, ...others] = files.filter((file) => MISNAMED.test(posix.basename(file)));
  return only === undefined || others.length > 0 ? whole : read(join(root, only));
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
