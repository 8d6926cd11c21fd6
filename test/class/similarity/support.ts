import type { Exercise } from "../../../judge/class/gradebook/exercises.ts";
import type { Row } from "../../../judge/class/gradebook/rows.ts";
import { findPairs, type Pair } from "../../../judge/class/similarity/pairs.ts";
import type { Result } from "../../../judge/model/result.ts";

/** By name: one JavaScript file, or several files. */
export type Work = Record<string, string | Record<string, string>>;

/** Compares without grading. */
export function pairsOf(exercise: Exercise, work: Work, names: Record<string, string> = {}): Promise<Pair[]> {
  const rows = Object.keys(work).map((name): Row => {
    const graded = { key: name, report: name, tabs: [] };
    return {
      key: name,
      name: names[name] ?? name,
      id: name,
      cells: [{ status: "correct", source: name, notes: [], graded }],
    };
  });
  const sourcesOf = (own: Work[string]) => (typeof own === "string" ? { "a.js": own } : own);
  return findPairs(rows, exercise, 0, { result: (key) => ({ sources: sourcesOf(work[key]) }) as Result });
}

export const named = (prefix: string, sources: string[]): Work =>
  Object.fromEntries(sources.map((source, index) => [`${prefix}${index}`, source]));
