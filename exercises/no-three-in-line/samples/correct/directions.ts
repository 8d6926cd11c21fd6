type Punt = [number, number];

const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

/** The smallest step along the line from one point to another; none if they are equal. */
function direction(from: Punt, to: Punt): string | undefined {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const unit = gcd(dx, dy) * Math.sign(dx || dy);
  return unit === 0 ? undefined : `${dx / unit}/${dy / unit}`;
}

function directions(from: Punt, points: Iterable<Punt>): string[] {
  const byText = new Map(Array.from(points, (point) => [point.join(), direction(from, point)]));
  return [...byText.values()].filter((step) => step !== undefined);
}

const allDiffer = (steps: string[]) => new Set(steps).size === steps.length;
const cells = (n: number) => Array.from({ length: n * n }, (_, i): Punt => [i % n, Math.floor(i / n)]);
const onLine = (p1: Punt, p2: Punt, p3: Punt) => new Set(directions(p1, [p2, p3])).size < 2;

export default {
  zijn_collineair: onLine,
  collineaire_punten: (n: number, p1: Punt, p2: Punt) => new Set(cells(n).filter((cell) => onLine(p1, p2, cell))),
  geen_drie_op_een_rij: (punten: Iterable<Punt>) => [...punten].every((point) => allDiffer(directions(point, punten))),
  niet_collineaire_punten(n: number, punten: Iterable<Punt>) {
    const taken = new Set(Array.from(punten, String));
    const isFree = (cell: Punt) => !taken.has(String(cell)) && allDiffer(directions(cell, punten));
    return new Set(cells(n).filter((cell) => taken.size < 2 || isFree(cell)));
  },
};
