import { readFileSync } from "node:fs";

type Collection<T> = T[] | Set<T>;

export function omgekeerd(patroon: string): string {
  return patroon.replace(/[12]/g, (digit) => (digit === "1" ? "2" : "1"));
}

export function weegschaal(
  links: Collection<string>,
  rechts: Collection<string>,
  vervalst: string,
  zwaarder = false,
): 0 | 1 | 2 {
  if ([...links].includes(vervalst)) return zwaarder ? 1 : 2;
  if ([...rechts].includes(vervalst)) return zwaarder ? 2 : 1;
  return 0;
}

const texts: Record<string, string> = {};

// Reads each file only once.
export function labels(bestand: string): Map<string, string> {
  texts[bestand] ??= readFileSync(bestand, "utf8");
  const plan = new Map<string, string>();
  for (const line of texts[bestand].trimEnd().split("\n")) {
    const [label, pattern] = line.split(",") as [string, string];
    plan.set(pattern, label);
  }
  return plan;
}

export function weegplan(plan: Map<string, string>): [Set<string>, Set<string>][] {
  const pan = (weighing: number, digit: string): Set<string> =>
    new Set([...plan].filter(([pattern]) => pattern[weighing] === digit).map(([, label]) => label));
  const [anyPattern] = plan.keys();
  return Array.from(anyPattern!, (_, weighing) => [pan(weighing, "1"), pan(weighing, "2")]);
}

export function weegpatroon(plan: Map<string, string>, vervalst: string, zwaarder = false): string {
  return weegplan(plan)
    .map(([links, rechts]) => weegschaal(links, rechts, vervalst, zwaarder))
    .join("");
}

export function vervalsing(plan: Map<string, string>, patroon: string): [string, boolean] {
  const zwaarder = plan.has(patroon);
  return [plan.get(zwaarder ? patroon : omgekeerd(patroon))!, zwaarder];
}
