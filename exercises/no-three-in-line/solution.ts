export type Punt = [number, number];
type Collection<T> = T[] | Set<T>;

export function zijn_collineair(p1: Punt, p2: Punt, p3: Punt): boolean {
  const [[x1, y1], [x2, y2], [x3, y3]] = [p1, p2, p3];
  return (x1 - x2) * (y1 - y3) === (x1 - x3) * (y1 - y2);
}

export function collineaire_punten(n: number, p1: Punt, p2: Punt): Set<Punt> {
  return new Set(grid(n).filter((point) => zijn_collineair(p1, p2, point)));
}

export function geen_drie_op_een_rij(punten: Collection<Punt>): boolean {
  const points = distinct(punten);
  return points.every((point, index) => isFree(point, points.slice(0, index)));
}

export function niet_collineaire_punten(n: number, punten: Collection<Punt>): Set<Punt> {
  const points = distinct(punten);
  return new Set(grid(n).filter((point) => isFree(point, points)));
}

/** Whether the point is off every line through two of the others. */
function isFree(point: Punt, others: Punt[]): boolean {
  return others.every((p1, index) => others.slice(0, index).every((p2) => !zijn_collineair(p1, p2, point)));
}

/** A Set compares arrays by identity, so equal points are found through their text. */
function distinct(points: Collection<Punt>): Punt[] {
  return [...new Map([...points].map((point) => [String(point), point])).values()];
}

function grid(n: number): Punt[] {
  const range = [...Array(n).keys()];
  return range.flatMap((x) => range.map((y): Punt => [x, y]));
}
