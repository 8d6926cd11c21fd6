// Drops a repeated point only if it directly follows its twin.
export function geen_drie_op_een_rij(punten) {
  const points = [...punten].filter((point, i, all) => `${point}` !== `${all[i - 1]}`);
  return points.every(([a, b], i) =>
    points
      .slice(0, i)
      .every(([c, d], j) => points.slice(0, j).every(([e, f]) => (a - c) * (b - f) !== (a - e) * (b - d))),
  );
}
