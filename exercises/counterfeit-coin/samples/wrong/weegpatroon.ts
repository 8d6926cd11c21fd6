// Always does three weighings.
export function weegpatroon(plan: Map<string, string>, vervalst: string, zwaarder = false): string {
  const [pattern] = [...plan].find(([, label]) => label === vervalst)!;
  return [0, 1, 2].map((i) => (Number(pattern.charAt(i)) * (zwaarder ? 1 : 2)) % 3).join("");
}
