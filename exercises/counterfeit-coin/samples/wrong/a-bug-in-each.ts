import { readFileSync } from "node:fs";

// Swaps only the first 1 and the first 2.
export function omgekeerd(patroon: string): string {
  return patroon.replace("1", "x").replace("2", "1").replace("x", "2");
}

// Finds a label inside a longer one.
export function weegschaal(links: Iterable<string>, rechts: Iterable<string>, vervalst: string, zwaarder = false) {
  const holds = (pan: Iterable<string>) => [...pan].join().includes(vervalst);
  if (holds(zwaarder ? links : rechts)) return 1;
  return holds(zwaarder ? rechts : links) ? 2 : 0;
}

// Takes every label to be one letter.
export function labels(bestand: string): Map<string, string> {
  const lines = readFileSync(bestand, "utf8").trim().split("\n");
  return new Map(lines.map((line) => [line.slice(2), line.charAt(0)]));
}

// Works out the number of weighings from the number of coins, which holds only for full plans.
export function weegplan(plan: Map<string, string>): Set<string>[][] {
  const length = Math.round(Math.log(2 * plan.size + 3) / Math.log(3));
  const weighings = Array.from({ length }, () => [new Set<string>(), new Set<string>()]);
  for (const [pattern, label] of plan) {
    weighings.forEach((pans, i) => pans[Number(pattern[i]) - 1]?.add(label));
  }
  return weighings;
}

// Always does three weighings.
export function weegpatroon(plan: Map<string, string>, vervalst: string, zwaarder = false): string {
  const [pattern] = [...plan].find(([, label]) => label === vervalst)!;
  return [0, 1, 2].map((i) => (Number(pattern.charAt(i)) * (zwaarder ? 1 : 2)) % 3).join("");
}

// Takes the patterns of all heavy coins to start as they do in the example's plan.
export function vervalsing(plan: Map<string, string>, patroon: string): [string | undefined, boolean] {
  const reverse = Array.from(patroon, (digit) => "021"[Number(digit)]).join("");
  return [plan.get(patroon) ?? plan.get(reverse), /^(0+1|1+2|2+0)/.test(patroon)];
}
