import type { Place } from "./problem.ts";

/** Finds the line of an offset in logarithmic time, so that a large file stays cheap. */
export class Positions {
  private readonly lineStarts = [0];

  constructor(
    readonly file: string,
    readonly source: string,
  ) {
    for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
  }

  place(offset: number): Required<Place> {
    let [low, high] = [0, this.lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file: this.file, line: low + 1, column: offset - (this.lineStarts[low] ?? 0) + 1 };
  }

  offsetOf(line: number, column: number): number {
    return (this.lineStarts[line - 1] ?? 0) + column - 1;
  }

  /** Lines count from 1. */
  lineText(line: number): string {
    const next = this.lineStarts[line];
    return this.source.slice(this.lineStarts[line - 1] ?? this.source.length, next && next - 1);
  }

  /** The place of the first visible character on a line. */
  lineStart(line: number): Required<Place> {
    return { file: this.file, line, column: Math.max(0, this.lineText(line).search(/\S/)) + 1 };
  }
}
