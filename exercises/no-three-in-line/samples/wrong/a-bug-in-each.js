// Compares slopes, but straight up is Infinity and straight down is -Infinity.
export function zijn_collineair(p1, p2, p3) {
  const [a, b] = [p2, p3].map(([x, y]) => (y - p1[1]) / (x - p1[0]));
  return a === b || Number.isNaN(a) || Number.isNaN(b);
}

// Finds one point in each column, which leaves out most of a vertical line.
export function collineaire_punten(n, [x1, y1], [x2, y2]) {
  const range = [...Array(n).keys()];
  if (x1 === x2 && y1 === y2) return new Set(range.flatMap((x) => range.map((y) => [x, y])));
  const column = (x) => range.find((y) => (y - y1) * (x2 - x1) === (y2 - y1) * (x - x1));
  return new Set(range.map((x) => [x, column(x)]).filter(([, y]) => y !== undefined));
}

// Drops a repeated point only if it directly follows its twin.
export function geen_drie_op_een_rij(punten) {
  const points = [...punten].filter((point, i, all) => `${point}` !== `${all[i - 1]}`);
  return points.every(([a, b], i) =>
    points
      .slice(0, i)
      .every(([c, d], j) => points.slice(0, j).every(([e, f]) => (a - c) * (b - f) !== (a - e) * (b - d))),
  );
}

// Gives up when three of the given points are on a line already.
export function niet_collineaire_punten(n, punten) {
  if (!geen_drie_op_een_rij(punten)) return new Set();
  const lines = [...punten].flatMap((p) => [...punten].filter((q) => `${p}` < `${q}`).map((q) => [...p, ...q]));
  const isFree = ([x, y]) => lines.every(([a, b, c, d]) => (a - c) * (b - y) !== (a - x) * (b - d));
  return new Set([...collineaire_punten(n, [0, 0], [0, 0])].filter(isFree));
}
