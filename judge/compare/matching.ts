import type { Value } from "../values/value.ts";
import { canonical } from "./canonical.ts";
import { byPosition, positionOf } from "./position.ts";

type Same = (expected: Value, actual: Value) => boolean;

/**
 * Pairs up two collections whatever their order. Equality with a tolerance is not transitive, so the first
 * partner that fits may be needed by another member: this is a bipartite matching.
 */
export class Matching {
  /** For each actual member, the index of its expected partner. */
  private readonly partners: (number | undefined)[];
  private readonly keys: string[];
  private readonly loose: number[];
  private readonly free: number[];

  constructor(
    private readonly expected: readonly Value[],
    private readonly actual: readonly Value[],
    private readonly same: Same,
  ) {
    this.partners = actual.map(() => undefined);
    const identical = new Map<string, number[]>();
    actual.map(canonical).forEach((key, index) => identical.get(key)?.push(index) ?? identical.set(key, [index]));
    this.keys = expected.map(canonical);
    const loose = [...expected.keys()].filter((index) => {
      const partner = identical.get(this.keys[index] as string)?.pop();
      if (partner !== undefined) this.partners[partner] = index;
      return partner === undefined;
    });
    // Nearly equal members sort alike, so the search for a partner usually ends at once.
    this.loose = sorted(loose, expected);
    this.free = sorted(
      [...actual.keys()].filter((index) => this.partners[index] === undefined),
      actual,
    ).reverse();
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
    const searched = new Set([this.keys[start]]);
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
        // A member that is just like an earlier one would find no other partners.
        if (searched.size < searched.add(this.keys[holder]).size)
          queue.push({ member: holder, leaves: index, after: position });
      });
    }
    return false;
  }
}

function sorted(indices: number[], members: readonly Value[]): number[] {
  if (indices.length < 2) return indices;
  const placed = indices.map((index) => ({ index, position: positionOf(members[index] as Value) }));
  return placed.sort((a, b) => byPosition(a.position, b.position)).map(({ index }) => index);
}
