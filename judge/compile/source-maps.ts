import { decodedMappings, LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Position } from "./program.ts";

/** Leads from compiled code back to what the author typed. */
export class SourceMaps {
  private readonly maps = new Map<string, string | TraceMap>();

  add(file: string, sourceMap: string): void {
    this.maps.set(file, sourceMap);
  }

  has(file: string): boolean {
    return this.maps.has(file);
  }

  /** Whether a compiled line holds anything that the author typed. */
  hasOrigin(file: string, line: number): boolean {
    const map = this.mapOf(file);
    return map !== undefined && (decodedMappings(map)[line - 1]?.length ?? 0) > 0;
  }

  original(file: string, { line, column }: Position): Position {
    const map = this.mapOf(file);
    if (!map) return { line, column };
    const needle = { line, column: column - 1 };
    const before = originalPositionFor(map, needle);
    const found = before.line === null ? originalPositionFor(map, { ...needle, bias: LEAST_UPPER_BOUND }) : before;
    return { line: found.line ?? 1, column: (found.column ?? 0) + 1 };
  }

  private mapOf(file: string): TraceMap | undefined {
    const stored = this.maps.get(file);
    if (!stored) return undefined;
    const map = typeof stored === "string" ? new TraceMap(stored) : stored;
    this.maps.set(file, map);
    return map;
  }
}
