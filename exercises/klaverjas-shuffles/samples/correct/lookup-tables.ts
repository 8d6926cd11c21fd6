// Which position the card at position i comes from, in a deck of n cards.
const sources: Record<string, (i: number, n: number) => number> = {
  riffle: (i, n) => (i >> 1) + ((i & 1) * n) / 2,
  monge: (i, n) => (i < n / 2 ? n - 1 - 2 * i : 2 * i - n),
  snake: (i, n) => (n + n / 2 - 1 - i) % n,
  peel: (i, n) => n / 2 + (i & 1 ? i >> 1 : -1 - i / 2),
  cut: (i, n) => (i + n / 2) % n,
};
const moves = Object.values(sources).map(
  (from) =>
    <T>(deck: T[]) =>
      deck.map((_, i) => deck[from(i, deck.length)]),
);
export const [riffle, monge, snake, peel, cut] = moves;

const all = Array.from({ length: 32 }, (_, i) => i);
const tables = moves.slice(0, 4).map((move) => all.map((card) => move(all).indexOf(card)));

export function acePositions(shuffles: string[]): number[] {
  const steps = shuffles.map((name) => tables[Object.keys(sources).indexOf(name)]);
  const aces = [16, 17, 18, 19].map((ace) => steps.reduce((at, table) => table[at], ace) ^ 16);
  return all.filter((position) => aces.includes(position));
}

export function teamPositions(packets: number[]): Set<number> {
  const seats = packets.map((size) => ("-".repeat(size) + "+".repeat(size)).repeat(2)).join("");
  return new Set(all.filter((position) => seats[position] === "+"));
}

export const countSequences = (max: number) => parseInt("1".repeat(max) + "0", 4);

export function countWinning(max: number, packets: number[]): number {
  const team = teamPositions(packets);
  const visit = (aces: number[], length: number): number =>
    Number(length > 0 && aces.every((ace) => team.has(ace ^ 16))) +
    (length < max
      ? tables.reduce(
          (sum, table) =>
            sum +
            visit(
              aces.map((ace) => table[ace]),
              length + 1,
            ),
          0,
        )
      : 0);
  return visit([16, 17, 18, 19], 0);
}

export const winningFraction = (max: number, packets: number[]) => countWinning(max, packets) / countSequences(max);

export function estimateFraction(max: number, packets: number[], samples: number): number {
  const team = teamPositions(packets);
  const draw = (): string[] => {
    const digits = Math.floor(Math.random() * 4 ** (max + 1)).toString(4);
    // A leading 1 marks where the sequence starts; any other number is drawn again.
    return /^1./.test(digits) ? Array.from(digits.slice(1), (digit) => Object.keys(sources)[+digit]) : draw();
  };
  return (
    Array.from({ length: samples }, draw).filter((s) => acePositions(s).every((p) => team.has(p))).length / samples
  );
}
