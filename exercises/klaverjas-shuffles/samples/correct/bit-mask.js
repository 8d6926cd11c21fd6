export const cut = (deck) => deck.map((_, i) => deck.at(i - deck.length / 2));
export const riffle = (deck) => deck.map((_, i) => deck[(i + (i % 2) * (deck.length - 1)) / 2]);
export const monge = (deck) => deck.map((_, i) => deck[Math.max(deck.length - 1 - 2 * i, 2 * i - deck.length)]);
export const snake = (deck) => cut(deck.toReversed());
export const peel = (deck) => deck.map((_, i) => deck[(deck.length + (i % 2 ? i - 1 : -i - 2)) / 2]);

// Bit p of a mask is set if an ace lies at position p.
const swap = (x, bits, by) => ((x & bits) << by) | ((x >>> by) & bits);
const cutMask = (x) => swap(x, 0xffff, 16);
const flipHalves = (x) => swap(swap(swap(swap(x, 0x55555555, 1), 0x33333333, 2), 0x0f0f0f0f, 4), 0x00ff00ff, 8);
const exchange = (x, bits, by) => swap(x, bits, by) | (x & ~(bits | (bits << by)));
const weave = (x) => exchange(exchange(exchange(exchange(x, 0xff00, 8), 0xf000f0, 4), 0xc0c0c0c, 2), 0x22222222, 1);
const unweave = (x) => exchange(exchange(exchange(exchange(x, 0x22222222, 1), 0xc0c0c0c, 2), 0xf000f0, 4), 0xff00, 8);
const flipTop = (x) => (flipHalves(x) & 0xffff) | (x & ~0xffff);
const byName = {
  riffle: weave,
  monge: (x) => flipTop(cutMask(unweave(x))),
  snake: flipHalves,
  peel: (x) => weave(flipTop(x)),
};
const masks = Object.values(byName);
const bitsOf = (x) => [...Array(32).keys()].filter((p) => (x >>> p) & 1);

function teamMask(packets) {
  return packets.reduceRight((x, size) => (x << (4 * size)) | ((2 ** size - 1) * (2 ** size + 8 ** size)), 0);
}

function count(x, left, others) {
  let total = 0;
  for (const shuffle of masks) {
    const next = shuffle(x);
    total += (next & others ? 0 : 1) + (left > 1 ? count(next, left - 1, others) : 0);
  }
  return total;
}

export const acePositions = (shuffles) => bitsOf(cutMask(shuffles.reduce((x, name) => byName[name](x), 0xf0000)));
export const teamPositions = (packets) => new Set(bitsOf(teamMask(packets)));
export const countSequences = (max) => 4 * ((4 ** max - 1) / 3);
export const countWinning = (max, packets) => count(0xf0000, max, ~cutMask(teamMask(packets)));
export const winningFraction = (max, packets) => countWinning(max, packets) / countSequences(max);

export function estimateFraction(max, packets, samples) {
  const others = ~cutMask(teamMask(packets));
  let lost = 0;
  for (let i = 0; i < samples; i++) {
    let x = 0xf0000;
    for (let n = (Math.random() * countSequences(max)) | 0; n >= 0; n = (n >> 2) - 1) x = masks[n & 3](x);
    if (x & others) lost++;
  }
  return (samples - lost) / samples;
}

console.log(countWinning(11, [3, 2, 3]));
