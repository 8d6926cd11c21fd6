// Works out the number of weighings from the number of coins, which holds only for full plans.
export function weegplan(plan: Map<string, string>): Set<string>[][] {
  const length = Math.round(Math.log(2 * plan.size + 3) / Math.log(3));
  const weighings = Array.from({ length }, () => [new Set<string>(), new Set<string>()]);
  for (const [pattern, label] of plan) {
    weighings.forEach((pans, i) => pans[Number(pattern[i]) - 1]?.add(label));
  }
  return weighings;
}
