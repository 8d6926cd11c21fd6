// Works only if the number of cards is a power of two.
export function cut(deck) {
  return deck.map((_, i) => deck[i ^ (deck.length / 2)]);
}

// Drops a card with the number 0.
export function riffle(deck) {
  return deck.flatMap((card, i) => (i < deck.length / 2 ? [card, deck[i + deck.length / 2]] : [])).filter(Boolean);
}

// Looks at the number on a card, not at its position.
export function monge(deck) {
  return [...deck.filter((card) => card % 2 === 0).reverse(), ...deck.filter((card) => card % 2 === 1)];
}

// Sorts each half in place of reversing it.
export function snake(deck) {
  return [deck.slice(0, deck.length / 2), deck.slice(deck.length / 2)].flatMap((half) => half.sort().reverse());
}

// Finds a card's position by its value, although two cards can be equal.
export function peel(deck) {
  const upwards = deck.slice(0, deck.length / 2).reverse();
  return upwards.flatMap((card) => [card, deck[deck.length - 1 - deck.indexOf(card)]]);
}

const next = {
  riffle: (p) => (p === 31 ? p : (2 * p) % 31),
  monge: (p) => (p % 2 ? (31 - p) / 2 : (32 + p) / 2),
  snake: (p) => p ^ 15,
  peel: (p) => next.riffle(p < 16 ? 15 - p : p),
};

// Does a shuffle that is listed twice only once.
export function acePositions(shuffles) {
  return [16, 17, 18, 19]
    .map((ace) => [...new Set(shuffles)].reduce((p, name) => next[name](p), ace) ^ 16)
    .sort((a, b) => a - b);
}

// Starts dealing with the last packet.
export function teamPositions(packets) {
  const turns = packets
    .toReversed()
    .flatMap((size) => Array.from({ length: 4 * size }, (_, i) => Math.floor(i / size)));
  return new Set([...turns.keys()].filter((p) => turns[p] % 2));
}

// A shift has only 32 bits.
export function countSequences(max) {
  return ((4 << (2 * max)) - 4) / 3;
}

// Inherits the fault of teamPositions.
export function countWinning(max, packets) {
  const team = teamPositions(packets);
  const below = (aces, left) =>
    Object.values(next).reduce((sum, move) => {
      const moved = aces.map(move);
      return sum + moved.every((p) => team.has(p ^ 16)) + (left > 1 && below(moved, left - 1));
    }, 0);
  return below([16, 17, 18, 19], max);
}

// Deals three, two and three as soon as there are several rounds.
export function winningFraction(max, packets) {
  return countWinning(max, packets.length > 1 ? [3, 2, 3] : packets) / countSequences(max);
}

// Draws only the longest sequences, which for a large maximum gives nearly the right answer.
export function estimateFraction(max, packets, samples) {
  const [team, moves] = [teamPositions(packets), Object.values(next)];
  let won = 0;
  for (let i = 0; i < samples; i++) {
    let aces = [16, 17, 18, 19];
    for (let step = 0; step < max; step++) aces = aces.map(moves[Math.floor(Math.random() * 4)]);
    won += aces.every((p) => team.has(p ^ 16));
  }
  return won / samples;
}
