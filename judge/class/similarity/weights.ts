import { HASH_RANGE, isPrint, REACH, type Packed } from "./prints.ts";

/** So many students may share code whatever the size of the class, so that copies show in a small one. */
const SMALL_RING = 3;
const MAX_COUNT = 0xffff;

/** How much it says that two students share a token: 1 if nobody else has it, and less as more of the class does. */
export class Rarity {
  /** By fingerprint. A table has a fixed size, where a map would grow with the class. */
  private readonly holders = new Uint16Array(HASH_RANGE);
  private readonly given: Set<number>;
  private students = 0;

  /** What the instructor handed out says nothing. */
  constructor(given: Packed) {
    this.given = new Set(given);
  }

  count(prints: Packed): void {
    if (prints.length > 0) this.students++;
    for (const print of new Set(prints))
      if (isPrint(print)) this.holders[print] = Math.min(MAX_COUNT, (this.holders[print] as number) + 1);
  }

  isShared(print: number): boolean {
    return (this.holders[print] as number) > 1;
  }

  /**
   * The fingerprints that weigh anything; code that a student repeats counts once. A token takes the weight of the
   * commonest fingerprint over it, so that a small change to common code stays small.
   */
  weigh(prints: Packed): Map<number, number> {
    const own = new Float32Array(prints.length);
    prints.forEach((print, index) => (own[index] = isPrint(print) ? this.ofPrint(print) : 0));
    const weights = new Map<number, number>();
    prints.forEach((print, middle) => {
      let weight = own[middle] as number;
      for (const step of [-1, 1])
        for (let at = middle + step; Math.abs(at - middle) <= REACH && isPrint(prints[at]); at += step)
          weight = Math.min(weight, own[at] as number);
      if (weight > (weights.get(print) ?? 0)) weights.set(print, weight);
    });
    return weights;
  }

  private ofPrint(print: number): number {
    const holders = this.holders[print] as number;
    if (this.given.has(print) || holders > Math.max(SMALL_RING, this.students / 2)) return 0;
    return holders <= 2 ? 1 : 1 - Math.log(holders - 1) / Math.log(this.students);
  }
}
