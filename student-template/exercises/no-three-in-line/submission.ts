export type Punt = [number, number];

type Collection<T> = T[] | Set<T>;

export function zijn_collineair(p1: Punt, p2: Punt, p3: Punt): boolean {
  throw new Error("not implemented");
}

export function collineaire_punten(n: number, p1: Punt, p2: Punt): Set<Punt> {
  throw new Error("not implemented");
}

export function geen_drie_op_een_rij(punten: Collection<Punt>): boolean {
  throw new Error("not implemented");
}

export function niet_collineaire_punten(n: number, punten: Collection<Punt>): Set<Punt> {
  throw new Error("not implemented");
}
