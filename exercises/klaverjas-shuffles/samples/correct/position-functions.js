// Where the card at position p goes, in a deck of two halves of h cards.
const to = {
  cut: (p, h = 16) => (p + h) % (2 * h),
  riffle: (p, h = 16) => (p < h ? 2 * p : 2 * (p - h) + 1),
  monge: (p, h = 16) => (p % 2 ? h - (p + 1) / 2 : h + p / 2),
  snake: (p, h = 16) => (p < h ? h - 1 - p : 3 * h - 1 - p),
  peel: (p, h = 16) => (p < h ? 2 * (h - 1 - p) : 2 * (p - h) + 1),
};
const names = ["riffle", "monge", "snake", "peel"];

const mover = (name) => (deck) => {
  const result = [];
  deck.forEach((card, p) => (result[to[name](p, deck.length / 2)] = card));
  return result;
};
export const [cut, riffle, monge, snake, peel] = Object.keys(to).map(mover);

export function acePositions(shuffles) {
  const follow = (start) => ["cut", ...shuffles, "cut"].reduce((p, name) => to[name](p), start);
  return [0, 1, 2, 3].map(follow).sort((a, b) => a - b);
}

export function teamPositions(packets) {
  const team = new Set();
  let p = 0;
  for (const size of packets) {
    for (let card = 0; card < 4 * size; card++, p++) if (Math.floor(card / size) % 2) team.add(p);
  }
  return team;
}

export const countSequences = (max) => (max === 0 ? 0 : 4 ** max + countSequences(max - 1));

export function countWinning(max, packets, aces = [16, 17, 18, 19], team = teamPositions(packets)) {
  let total = 0;
  for (const name of max > 0 ? names : []) {
    const next = aces.map((p) => to[name](p));
    if (next.map((p) => to.cut(p)).every((p) => team.has(p))) total++;
    total += countWinning(max - 1, packets, next, team);
  }
  return total;
}

export const winningFraction = (max, packets) => countWinning(max, packets) / countSequences(max);

export function estimateFraction(max, packets, samples) {
  const team = teamPositions(packets);
  let won = 0;
  for (let i = 0; i < samples; i++) {
    const sequence = [];
    for (let n = Math.floor(Math.random() * countSequences(max)); n >= 0; n = Math.floor(n / 4) - 1) {
      sequence.push(names[n % 4]);
    }
    if (acePositions(sequence).every((p) => team.has(p))) won++;
  }
  return won / samples;
}
