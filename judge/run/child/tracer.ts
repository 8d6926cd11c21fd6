import type { Glimpse, Moment, Footprint } from "../../model/footprint.ts";
import type { Tracing } from "../protocol.ts";
import { glimpse } from "./glimpse.ts";

/** Unwinds the stack. Code that catches it meets it again at its next site. */
const SPENT = Object.freeze({});

/** Follows an instrumented program, and ends a step by a count, which no machine changes. */
export class Tracer {
  isSpent = false;
  private hits = 0;
  private fuel = Infinity;
  private lastHits: Map<number, number> | undefined;
  private recording: { wanted: Set<number>; classes: readonly string[]; moments: Moment[] } | undefined;

  /** Loading is step -1, unless the job runs a program. */
  startStep({ fuel, covers, record }: Tracing, step: number): void {
    [this.isSpent, this.hits, this.fuel] = [false, 0, fuel];
    this.lastHits = covers ? new Map() : undefined;
    this.recording = record && { wanted: new Set(record.hits[step]), classes: record.classes, moments: [] };
  }

  readonly hit = (site: number, readers?: ArrayLike<() => unknown>): void => {
    if (this.hits >= this.fuel) this.giveUp();
    this.hits++;
    this.lastHits?.set(site, this.hits);
    if (!readers || !this.recording?.wanted.has(this.hits)) return;
    const { classes, moments } = this.recording;
    moments.push({ site, hit: this.hits, values: Array.from(readers, (read) => look(read, classes)) });
  };

  giveUp(): never {
    [this.isSpent, this.fuel] = [true, 0];
    throw SPENT;
  }

  take(waitedMs: number): Footprint {
    const { hits, isSpent, lastHits, recording } = this;
    return {
      hits,
      isSpent: isSpent || undefined,
      waitedMs,
      lastHits: lastHits && [...lastHits],
      moments: recording?.moments,
    };
  }
}

function look(read: () => unknown, classes: readonly string[]): Glimpse | null {
  try {
    return glimpse(read(), classes);
  } catch {
    return null;
  }
}
