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

/** Those whose message may quote a hidden tab. */
export const secretProblems = new WeakSet<Problem>();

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

/** The machine got in the way, as when a child is killed from outside. It says nothing of a submission. */
export class MachineError extends Error {}

/** Tries once more after a `MachineError`. */
export function withRetry<Result>(work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: unknown) => (error instanceof MachineError ? work() : Promise.reject(error)));
}

const SHORTAGES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is larger than this system allows",
  EMFILE: "too many files are open; raise `ulimit -n`, or lower --jobs",
  ENFILE: "too many files are open on this machine",
  EAGAIN: "too many processes are running; raise `ulimit -u`, or lower --jobs",
  ENOMEM: "the machine is out of memory",
};

/** What the machine ran out of, if that is why a system call failed. */
export function shortageIn(error: unknown): string | undefined {
  return SHORTAGES[(error as NodeJS.ErrnoException | undefined)?.code ?? ""];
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
    ...SHORTAGES,
  };
  return { file, message: causes[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error) };
}
