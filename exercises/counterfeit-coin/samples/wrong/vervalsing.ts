// Takes the patterns of all heavy coins to start as they do in the example's plan.
export function vervalsing(plan: Map<string, string>, patroon: string): [string | undefined, boolean] {
  const reverse = Array.from(patroon, (digit) => "021"[Number(digit)]).join("");
  return [plan.get(patroon) ?? plan.get(reverse), /^(0+1|1+2|2+0)/.test(patroon)];
}
