import { digest } from "../../base/cache.ts";
import { MAX_SUBMISSION_FILES } from "../../compile/submission.ts";
import { digestOfBytes } from "../gradebook/copies.ts";
import type { Exercise } from "../gradebook/exercises.ts";
import { isCode, nameOf } from "./entry.ts";
import { isArchive, MAX_ZIP_BYTES } from "./files.ts";
import type { Picked } from "./pick.ts";
import type { Student } from "./students.ts";

const DIGEST_LENGTH = 16;

/** Of what a student handed in. It leaves out the names of files, as a platform gives the same file a new one. */
export async function contentDigest(picked: Picked, { uploads }: Student, exercise: Exercise): Promise<string> {
  const of = (parts: string[]): string => digest(JSON.stringify(parts.sort())).slice(0, DIGEST_LENGTH);
  if ("submission" in picked && !picked.submission.tooLarge) {
    const { files, tests } = picked.submission;
    return of([...Object.values(files), ...Object.values(tests ?? {})]);
  }
  if ("absence" in picked && (picked.absence === "missing" || picked.absence === "empty")) return "";
  const entries = uploads.flatMap((upload) => ((upload.exercise ?? exercise) === exercise ? upload.entries : []));
  const parts: string[] = [];
  for (const entry of entries
    .filter((each) => isCode(nameOf(each)) || isArchive(nameOf(each)))
    .slice(0, MAX_SUBMISSION_FILES)) {
    const bytes = await entry.read?.(MAX_ZIP_BYTES).catch(() => undefined);
    parts.push(bytes ? digestOfBytes(bytes) : "");
  }
  return parts.length > 0 ? of(parts) : "";
}
