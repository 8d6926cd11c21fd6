// Picks a length first, so that the few short sequences are drawn far too often.
export function estimateFraction(max, packets, samples) {
  const ours = packets.flatMap((size) => [0, 1, 0, 1].flatMap((team) => Array(size).fill(team)));
  const weave = (p) => 2 * (p % 16) + (p >> 4);
  const moves = [
    weave,
    (p) => (p & 1 ? 15 - (p >> 1) : 16 + (p >> 1)),
    (p) => p ^ 15,
    (p) => weave(p < 16 ? p ^ 15 : p),
  ];
  const below = (n) => Math.floor(Math.random() * n);
  const wins = Array.from({ length: samples }).filter(() => {
    const sequence = Array.from({ length: 1 + below(max) }, () => moves[below(4)]);
    return [16, 17, 18, 19].every((ace) => ours[sequence.reduce((p, move) => move(p), ace) ^ 16]);
  });
  return wins.length / samples;
}
