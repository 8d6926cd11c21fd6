export type Shuffle = "riffle" | "monge" | "snake" | "peel";

const DECK = [...Array(32).keys()];
const SHUFFLES = { riffle, monge, snake, peel };

export function cut<T>(deck: T[]): T[] {
  const [top, bottom] = halves(deck);
  return [...bottom, ...top];
}

export function riffle<T>(deck: T[]): T[] {
  const [top, bottom] = halves(deck);
  return top.flatMap((card, index) => [card, bottom[index]!]);
}

export function monge<T>(deck: T[]): T[] {
  const above = deck.filter((_, index) => index % 2 === 1);
  const below = deck.filter((_, index) => index % 2 === 0);
  return [...above.reverse(), ...below];
}

export function snake<T>(deck: T[]): T[] {
  return cut(deck).reverse();
}

export function peel<T>(deck: T[]): T[] {
  const [top, bottom] = halves(deck);
  return riffle([...top.reverse(), ...bottom]);
}

function halves<T>(deck: T[]): [T[], T[]] {
  const middle = deck.length / 2;
  return [deck.slice(0, middle), deck.slice(middle)];
}

export function acePositions(shuffles: Shuffle[]): number[] {
  const deck = cut(shuffles.reduce((cards, name) => SHUFFLES[name](cards), cut(DECK)));
  return DECK.filter((position) => deck[position]! < 4);
}

export function teamPositions(packets: number[]): Set<number> {
  const ours = packets.flatMap((size) => [false, true, false, true].flatMap((team) => Array<boolean>(size).fill(team)));
  return new Set(DECK.filter((position) => ours[position]));
}

export function countSequences(max: number): number {
  return (4 ** (max + 1) - 4) / 3;
}

/** For each shuffle, where the card at each position goes. With these tables, only the aces have to be followed. */
const MOVES = Object.values(SHUFFLES).map((shuffle) => DECK.map((card) => shuffle(DECK).indexOf(card)));

/** The positions of the aces after the first cut. */
const START = [16, 17, 18, 19] as const;

/** For each position before the last cut, whether your team gets that card. */
function winningPositions(packets: number[]): boolean[] {
  const team = teamPositions(packets);
  return cut(DECK.map((position) => team.has(position)));
}

export function countWinning(max: number, packets: number[]): number {
  const wins = winningPositions(packets);
  function count(left: number, a: number, b: number, c: number, d: number): number {
    let total = 0;
    for (const to of MOVES) {
      if (wins[to[a]!] && wins[to[b]!] && wins[to[c]!] && wins[to[d]!]) total++;
      if (left > 1) total += count(left - 1, to[a]!, to[b]!, to[c]!, to[d]!);
    }
    return total;
  }
  return count(max, ...START);
}

export function winningFraction(max: number, packets: number[]): number {
  return countWinning(max, packets) / countSequences(max);
}

export function estimateFraction(max: number, packets: number[], samples: number): number {
  const wins = winningPositions(packets);
  const deals = Array.from({ length: samples }, () => shuffleRandomly(START, randomLength(max)));
  return deals.filter((aces) => aces.every((ace) => wins[ace])).length / samples;
}

/** Each length is as likely as its share of all sequences. */
function randomLength(max: number): number {
  const sequence = Math.floor(Math.random() * countSequences(max));
  return sequence < countSequences(max - 1) ? randomLength(max - 1) : max;
}

function shuffleRandomly(aces: readonly number[], times: number): readonly number[] {
  if (times === 0) return aces;
  const to = MOVES[Math.floor(Math.random() * MOVES.length)]!;
  return shuffleRandomly(
    aces.map((ace) => to[ace]!),
    times - 1,
  );
}
