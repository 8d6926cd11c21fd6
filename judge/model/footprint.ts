export const SORTS = [
  "number",
  "string",
  "boolean",
  "nothing",
  "array",
  "set",
  "map",
  "object",
  "function",
  "promise",
  "other",
] as const;
export type Sort = (typeof SORTS)[number];

/** What an instrumented program did in one step. A hit is one pass of a site, and hits count from 1. */
export interface Footprint {
  hits: number;
  /** The step was ended because it used up its hits. */
  isSpent?: true | undefined;
  /** The delays of the timers that fired. */
  waitedMs: number;
  /** On request: each site that was passed, with its last hit. */
  lastHits?: [site: number, hit: number][] | undefined;
  moments?: Moment[] | undefined;
}

/** The variables of a site just before its code ran. Null stands for one that was not set up yet. */
export interface Moment {
  site: number;
  hit: number;
  values: (Glimpse | null)[];
}

export interface Glimpse {
  text: string;
  sort: Sort;
  /** Of its first item. */
  holds?: Sort | undefined;
}

export const MAX_MOMENTS = 1000;
export const MAX_VARIABLES = 24;
