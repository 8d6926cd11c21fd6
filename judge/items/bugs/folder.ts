import { dirname, join, posix } from "node:path";
import { digest } from "../../base/cache.ts";
import { readSubmission, type Submission } from "../../compile/submission.ts";
import { isFolder, samplesIn } from "../../spec/disk.ts";

export interface Folder {
  entries: (Submission & { path: string })[];
  digest: string;
}

/** Each file or folder in a folder beside the spec, as a submission. */
export function readSolutions(spec: string, folder: string): Folder {
  const path = join(dirname(spec), folder);
  const entries = (isFolder(path) ? samplesIn(path) : []).map((name) => ({
    ...readSubmission(join(path, name)),
    path: posix.join(folder, name),
  }));
  return { entries, digest: digest(JSON.stringify(entries)) };
}
