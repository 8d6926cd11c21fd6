// Shuffles a whole deck afresh for every sequence.
const weave = (deck) => deck.map((_, i) => deck[(i >> 1) + 16 * (i & 1)]);
const shuffles = [
  weave,
  (deck) => [...deck.filter((_, i) => i % 2).reverse(), ...deck.filter((_, i) => i % 2 === 0)],
  (deck) => [...deck.slice(0, 16).reverse(), ...deck.slice(16).reverse()],
  (deck) => weave([...deck.slice(0, 16).reverse(), ...deck.slice(16)]),
];

export function countWinning(max, packets) {
  const theirs = packets.flatMap((size) => Array.from({ length: 4 * size }, (_, i) => Math.floor(i / size) % 2 === 0));
  let total = 0;
  for (let length = 1; length <= max; length++) {
    for (let sequence = 0; sequence < 4 ** length; sequence++) {
      let deck = theirs.map((_, position) => position ^ 16);
      for (let step = 0; step < length; step++) deck = shuffles[(sequence >> (2 * step)) & 3](deck);
      if (!deck.some((card, position) => card < 4 && theirs[position ^ 16])) total++;
    }
  }
  return total;
}
