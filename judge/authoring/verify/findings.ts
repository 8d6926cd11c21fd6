import { Positions } from "../../base/positions.ts";
import { InputError, type Problem } from "../../base/problem.ts";
import { codeFrame } from "../../base/text.ts";
import { readText } from "../../spec/disk.ts";
import { MAX_SPEC_BYTES } from "../../spec/limits.ts";

export interface Finding extends Problem {
  /** The lines around the place, with a caret. */
  frame?: string;
  /** Preformatted text, such as what was expected and what came. */
  detail?: string;
}

/** What verifying one exercise has found. Only problems make it fail. */
export class Findings {
  readonly problems: Finding[] = [];
  readonly warnings: Finding[] = [];
  /** What could not be checked or done. */
  readonly notes: Finding[] = [];
  private readonly seen = new Set<string>();
  private readonly files = new Map<string, Positions | undefined>();

  problem(finding: Finding): void {
    this.add(this.problems, finding);
  }

  warning(finding: Finding): void {
    this.add(this.warnings, finding);
  }

  note(finding: Finding): void {
    this.add(this.notes, finding);
  }

  /** Undefined if the work met a fault of the exercise, which is then kept as a problem. */
  async attempt<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!isExerciseFault(error)) throw error;
      for (const problem of error.problems) this.problem(problem);
      return undefined;
    }
  }

  private add(list: Finding[], finding: Finding): void {
    const key = JSON.stringify([finding.file, finding.line, finding.column, finding.message]);
    if (this.seen.has(key)) return;
    this.seen.add(key);
    const { file, line } = finding;
    const positions = file === undefined || line === undefined ? undefined : this.positionsIn(file);
    if (!positions || !line) return void list.push(finding);
    const column = finding.column ?? positions.lineStart(line).column;

    const frame = codeFrame(positions.source, line, column);
    list.push({ ...finding, column, frame });
  }

  private positionsIn(file: string): Positions | undefined {
    if (!this.files.has(file)) {
      try {
        this.files.set(file, new Positions(file, readText(file, MAX_SPEC_BYTES)));
      } catch {
        this.files.set(file, undefined);
      }
    }
    return this.files.get(file);
  }
}

/** An `InputError` that names no file is about the call or the machine, such as a missing sandbox. */
export function isExerciseFault(error: unknown): error is InputError {
  return error instanceof InputError && error.problems.some(({ file }) => file !== undefined);
}
