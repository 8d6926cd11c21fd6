// Steps along each line by the whole distance between its two points, and so jumps over the points in between.
export function niet_collineaire_punten(n, punten) {
  const free = new Map();
  for (let i = 0; i < n * n; i++) free.set(`${i % n},${Math.floor(i / n)}`, [i % n, Math.floor(i / n)]);
  for (const [x1, y1] of punten) {
    for (const [x2, y2] of punten) {
      if (x1 === x2 && y1 === y2) continue;
      for (let step = 0; step < n; step++) free.delete(`${x1 + step * (x2 - x1)},${y1 + step * (y2 - y1)}`);
    }
  }
  return new Set(free.values());
}
