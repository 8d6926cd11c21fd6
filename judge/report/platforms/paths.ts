import { posix } from "node:path";
import { CODE_EXTENSIONS } from "../../base/sources.ts";
import type { RenderOptions } from "../view/view.ts";

/**
 * Where a file of the submission is in the repository. Without `file`: the submission itself, if that is one file.
 * `files` are all of its files, which tell a submitted file from a folder.
 */
export function repositoryPath(file: string | undefined, files: string[], options: RenderOptions): string | undefined {
  if (options.submissionPath === undefined) return file;
  const typed = fromWorkspace(posix.normalize(options.submissionPath.replaceAll("\\", "/")), options.env ?? {});
  const name = posix.basename(typed);
  const isFile = files.includes(name) || (files.length <= 1 && CODE_EXTENSIONS.includes(posix.extname(name)));
  if (!isFile) return file && posix.join(typed, file);
  return file === undefined || files.length <= 1 ? typed : posix.join(posix.dirname(typed), file);
}

/** GitHub places an annotation only by a path from the top of the repository. */
function fromWorkspace(path: string, env: NonNullable<RenderOptions["env"]>): string {
  const workspace = env.GITHUB_WORKSPACE?.replaceAll("\\", "/").replace(/\/?$/, "/");
  if (workspace === undefined) return path;
  const whole = posix.isAbsolute(path) || !env.PWD?.startsWith(workspace) ? path : posix.join(env.PWD, path);
  return `${whole}/`.startsWith(workspace) ? whole.slice(workspace.length) || "." : path;
}
