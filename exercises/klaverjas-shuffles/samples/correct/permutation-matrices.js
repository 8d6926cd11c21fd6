const top = (deck) => deck.slice(0, deck.length / 2);
const bottom = (deck) => deck.slice(deck.length / 2);
const zip = (a, b) => a.reduce((pile, card, i) => [...pile, card, b[i]], []);

exports.cut = (deck) => bottom(deck).concat(top(deck));
exports.riffle = (deck) => zip(top(deck), bottom(deck));
exports.monge = (deck) => deck.reduce((pile, card, i) => (i % 2 ? [card, ...pile] : [...pile, card]), []);
exports.snake = (deck) => top(deck).reverse().concat(bottom(deck).reverse());
exports.peel = (deck) => zip(top(deck).reverse(), bottom(deck));

// A matrix is stored sparsely, as the column of the 1 in each row. A vector has a 1 for each ace.
const identity = [...Array(32).keys()];
const matrices = ["riffle", "monge", "snake", "peel"].map((name) => exports[name](identity));
const times = (matrix, vector) => matrix.map((column) => vector[column]);
const start = exports.cut(identity.map((position) => +(position < 4)));

exports.acePositions = (shuffles) =>
  exports
    .cut(shuffles.reduce((v, name) => times(exports[name](identity), v), start))
    .flatMap((ace, p) => (ace ? p : []));

exports.teamPositions = (packets) => {
  const deck = [...identity];
  const hands = packets.flatMap((size) => [1, 2, 3, 4].map(() => deck.splice(0, size)));
  return new Set(hands.filter((_, turn) => turn % 2).flat());
};

function winner(packets) {
  const team = exports.teamPositions(packets);
  return (vector) => vector.every((ace, p) => !ace || team.has((p + 16) % 32));
}

exports.countSequences = (max) => Number((4n ** BigInt(max + 1) - 4n) / 3n);

// Sequences that lead to the same vector are merged, and counted together from there on.
exports.countWinning = (max, packets) => {
  const wins = winner(packets);
  let states = [{ vector: start, ways: 1 }];
  let total = 0;
  while (max-- > 0) {
    const merged = new Map();
    for (const { vector, ways } of states) {
      for (const next of matrices.map((matrix) => times(matrix, vector))) {
        const key = next.join("");
        merged.set(key, { vector: next, ways: ways + (merged.get(key)?.ways ?? 0) });
        if (wins(next)) total += ways;
      }
    }
    states = merged.values();
  }
  return total;
};

exports.winningFraction = (max, packets) => exports.countWinning(max, packets) / exports.countSequences(max);

exports.estimateFraction = (max, packets, samples) => {
  const wins = winner(packets);
  let share = 0;
  for (let sample = 0; sample < samples; sample++) {
    const ticket = Math.random() * exports.countSequences(max);
    let vector = start;
    for (let shorter = 0; shorter <= ticket; shorter = 4 * shorter + 4) {
      vector = times(matrices[Math.floor(Math.random() * 4)], vector);
    }
    share += wins(vector) / samples;
  }
  return share;
};
