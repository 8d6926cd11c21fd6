import type { Value } from "../values/value.ts";
import { canonical } from "./canonical.ts";

type Same = (expected: Value, actual: Value) => boolean;

/**
 * Pairs up two collections whatever their order. Equality with a tolerance is not transitive, so the first
 * partner that fits may be needed by another member: this is a bipartite matching.
 */
export class Matching {
  /** For each actual member, the index of its expected partner. */
  private readonly partners: (number | undefined)[];
  private readonly loose: number[] = [];
  private readonly free: number[];

  constructor(
    private readonly expected: readonly Value[],
    private readonly actual: readonly Value[],
    private readonly same: Same,
  ) {
    this.partners = actual.map(() => undefined);
    const identical = new Map<string, number[]>();
    const actualKeys = actual.map(canonical);
    actualKeys.forEach((key, index) => identical.get(key)?.push(index) ?? identical.set(key, [index]));
    const keys = expected.map(canonical);
    keys.forEach((key, index) => {
      const partner = key.includes('{"t":"cut"}') ? undefined : identical.get(key)?.pop();
      if (partner === undefined) this.loose.push(index);
      else this.partners[partner] = index;
    });
    // Nearly equal members sort alike, so the search for a partner usually ends at once.
    const by = (all: string[]) => (a: number, b: number) => ((all[a] as string) < (all[b] as string) ? -1 : 1);
    this.loose.sort(by(keys));
    this.free = [...actual.keys()]
      .filter((index) => this.partners[index] === undefined)
      .sort(by(actualKeys))
      .reverse();
  }

  isPerfect(): boolean {
    return this.expected.length === this.actual.length && this.loose.every((index) => this.place(index));
  }

  /** Undefined when working it out would take too long. */
  leftovers(): { missing: Value[]; extra: Value[] } | undefined {
    if (this.loose.length * this.actual.length > 2_000_000) return undefined;
    const missing = this.loose.filter((index) => !this.place(index)).sort((a, b) => a - b);
    return {
      missing: missing.map((index) => this.expected[index] as Value),
      extra: this.actual.filter((_, index) => this.partners[index] === undefined),
    };
  }

  /** Finds a partner, moving other members to another of theirs if need be. */
  private place(start: number): boolean {
    const queue: { member: number; leaves?: number; after?: number }[] = [{ member: start }];
    const visited = new Set<number>();
    for (const [position, { member }] of queue.entries()) {
      const fits = (index: number): boolean => this.same(this.expected[member] as Value, this.actual[index] as Value);
      const found = this.free.findLastIndex(fits);
      if (found >= 0) {
        let [target] = this.free.splice(found, 1);
        for (let link = queue[position]; link && target !== undefined; link = queue[link.after ?? -1]) {
          this.partners[target] = link.member;
          target = link.leaves;
        }
        return true;
      }
      this.partners.forEach((holder, index) => {
        if (holder === undefined || visited.has(index) || !fits(index)) return;
        visited.add(index);
        queue.push({ member: holder, leaves: index, after: position });
      });
    }
    return false;
  }
}
