/** Lines and columns count from 1. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
}

export interface Problem extends Partial<Place> {
  message: string;
  remedy?: string;
}

export function describeProblem({ file, line, column, message, remedy }: Problem): string {
  const place = file === undefined ? "" : `${[file, line, line && column].filter(Boolean).join(":")}: `;
  return `${place}${message}${remedy ? `\n  ${remedy}` : ""}`;
}

/** A wrong call or an unusable exercise: exit code 2, and never the student's fault. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly problems: readonly Problem[];

  constructor(problems: Problem | readonly Problem[]) {
    const all = "message" in problems ? [problems] : problems;
    super(all.map(describeProblem).join("\n"));
    this.problems = all;
  }
}

export function messageOf(error: unknown): string {
  return typeof error === "object" && error !== null && "message" in error ? String(error.message) : String(error);
}

/** The cause of a failed file operation, without the path and system call that Node adds. */
export function fileProblem(file: string, error: unknown): Problem {
  const causes: Record<string, string> = {
    ENOENT: "no such file or folder",
    ENOTDIR: "no such file or folder",
    EACCES: "permission denied",
    EISDIR: "this is a folder, not a file",
    ENOSPC: "the disk is full",
  };
  return { file, message: causes[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error) };
}
