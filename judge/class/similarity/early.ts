import type { Result } from "../../model/result.ts";
import type { Exercise } from "../gradebook/exercises.ts";
import { comparedIn, readingOf } from "./compared.ts";
import { pacer } from "./pace.ts";
import { fingerprint, MIN_COMPARED, pack, type Packed } from "./prints.ts";

const MAX_BYTES = 32 * 1024 * 1024;

/** Fingerprints that are taken while others are being graded. Afterwards, all cores but one would wait for them. */
export class EarlyPrints {
  readonly byKey = new Map<string, Packed>();
  private bytes = 0;

  async take(key: string, result: Result, exercise: Exercise): Promise<void> {
    const sources = comparedIn(result, exercise);
    // How much of a longer one counts depends on how many have a grade in the end.
    const isShort = Object.values(sources).reduce((sum, { length }) => sum + length, 0) <= MIN_COMPARED;
    if (!isShort || this.byKey.has(key) || this.bytes > MAX_BYTES) return;
    const packed = pack(await fingerprint(sources, readingOf(exercise), pacer()));
    this.byKey.set(key, packed);
    this.bytes += packed.byteLength;
  }
}
