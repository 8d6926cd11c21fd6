import { REACH, type Run } from "./prints.ts";

/** So many students may share code whatever the size of the class, so that copies show in a small one. */
const SMALL_RING = 3;

/** How much it says that two students share a token: 1 if nobody else has it, and less as more of the class does. */
export class Rarity {
  private readonly holders = new Map<number, number>();
  private readonly given: Set<number>;
  private students = 0;

  /** What the instructor handed out says nothing. */
  constructor(given: Run[]) {
    this.given = printsIn(given);
  }

  count(runs: Run[]): void {
    if (runs.length > 0) this.students++;
    for (const print of printsIn(runs)) this.holders.set(print, (this.holders.get(print) ?? 0) + 1);
  }

  isShared(print: number): boolean {
    return (this.holders.get(print) ?? 0) > 1;
  }

  /** A token takes the weight of the commonest fingerprint over it, so a small change to common code stays small. */
  ofTokens({ prints }: Run): Float32Array {
    const weights = new Float32Array(prints.length).fill(1);
    prints.forEach((print, middle) => {
      const weight = this.ofPrint(print);
      for (let index = Math.max(0, middle - REACH); index <= middle + REACH && index < prints.length; index++)
        if (weight < (weights[index] as number)) weights[index] = weight;
    });
    return weights;
  }

  /** Code that a student repeats counts once. */
  ofPrints(runs: Run[]): Map<number, number> {
    const weights = new Map<number, number>();
    for (const run of runs) {
      this.ofTokens(run).forEach((weight, index) => {
        const print = run.prints[index] as number;
        if (weight > (weights.get(print) ?? 0)) weights.set(print, weight);
      });
    }
    return weights;
  }

  private ofPrint(print: number): number {
    const holders = this.holders.get(print) ?? 0;
    if (this.given.has(print) || holders > Math.max(SMALL_RING, this.students / 2)) return 0;
    return holders <= 2 ? 1 : 1 - Math.log(holders - 1) / Math.log(this.students);
  }
}

function printsIn(runs: Run[]): Set<number> {
  const all = new Set<number>();
  for (const { prints } of runs) for (const print of prints) all.add(print);
  return all;
}
