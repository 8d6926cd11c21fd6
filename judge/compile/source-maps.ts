import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Position } from "./program.ts";

/** Leads from compiled code back to what the author typed. */
export class SourceMaps {
  private readonly maps = new Map<string, string | TraceMap>();

  add(file: string, sourceMap: string): void {
    this.maps.set(file, sourceMap);
  }

  original(file: string, { line, column }: Position): Position {
    const stored = this.maps.get(file);
    if (!stored) return { line, column };
    const map = typeof stored === "string" ? new TraceMap(stored) : stored;
    this.maps.set(file, map);
    const needle = { line, column: column - 1 };
    const before = originalPositionFor(map, needle);
    const found = before.line === null ? originalPositionFor(map, { ...needle, bias: LEAST_UPPER_BOUND }) : before;
    return { line: found.line ?? 1, column: (found.column ?? 0) + 1 };
  }
}
