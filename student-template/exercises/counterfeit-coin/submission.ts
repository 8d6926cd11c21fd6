type Collection<T> = T[] | Set<T>;

export function omgekeerd(patroon: string): string {
  throw new Error("not implemented");
}

export function weegschaal(links: Collection<string>, rechts: Collection<string>, vervalst: string, zwaarder?: boolean): 0 | 1 | 2 {
  throw new Error("not implemented");
}

export function labels(bestand: string): Map<string, string> {
  throw new Error("not implemented");
}

export function weegplan(plan: Map<string, string>): [Set<string>, Set<string>][] {
  throw new Error("not implemented");
}

export function weegpatroon(plan: Map<string, string>, vervalst: string, zwaarder?: boolean): string {
  throw new Error("not implemented");
}

export function vervalsing(plan: Map<string, string>, patroon: string): [string, boolean] {
  throw new Error("not implemented");
}
