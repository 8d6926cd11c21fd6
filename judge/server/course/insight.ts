import type { Language } from "../../base/language.ts";
import { unsettledLines } from "../../class/attention.ts";
import type { Cell, Row, TabSummary } from "../../class/gradebook/rows.ts";
import { study } from "../../class/insight/findings.ts";
import type { Overview } from "../../class/insight/page.ts";
import { findPairs, type Pair } from "../../class/similarity/pairs.ts";
import { Toolchain } from "../../run/toolchain.ts";
import type { Book } from "./book.ts";
import type { Site } from "./site.ts";

export async function pairsIn({ results }: Site, { course, rows }: Book): Promise<Pair[][]> {
  const pairs: Pair[][] = [];
  for (const [column, exercise] of course.exercises.entries())
    pairs.push(await findPairs(rows, exercise, column, results, { handedOut: exercise.given }));
  return pairs;
}

/** What the class page shows, of the submissions that count. */
export async function overviewOf(site: Site, book: Book, language: Language): Promise<Overview> {
  const { course, rows } = book;
  const comparable = rowsToCompare(book);
  // Only the reference runs here.
  const toolchain = new Toolchain(site.settings.isolation === "node" ? "node" : "auto");
  const findings = [];
  try {
    for (const [column, exercise] of course.exercises.entries())
      findings.push(await study(comparable, exercise, column, site.results, toolchain));
  } finally {
    toolchain.close();
  }
  const attention = unsettledLines(rows, course);
  const pairs = await pairsIn(site, book);
  return { course, settings: { ...site.settings, language }, rows, findings, changes: [], attention, pairs };
}

/** Mistakes are grouped by tabs that are the same object, and only among results of today's exercise. */
function rowsToCompare({ rows, outdated }: Book): Row[] {
  const known = new Map<string, TabSummary>();
  const shared = (tab: TabSummary): TabSummary => {
    const text = JSON.stringify(tab);
    return known.get(text) ?? (known.set(text, tab), tab);
  };
  const comparable = ({ graded, ...cell }: Cell): Cell => ({
    ...cell,
    ...(graded && { graded: { ...graded, tabs: graded.tabs.map(shared) } }),
  });
  return rows.map((row) => ({
    ...row,
    cells: row.cells.map((cell) => (outdated.has(cell) ? { ...cell, graded: undefined } : comparable(cell))),
  }));
}
