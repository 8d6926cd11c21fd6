import type { AnyNode } from "acorn";
import type { MistakeName } from "../../messages/causes.ts";
import type { Edit } from "../edits.ts";
import type { Spot } from "./spot.ts";

/** A change that may mend a program. */
export interface Repair {
  edits: Edit[];
  /** How unlikely it is to be the one that is needed. Each step of 1 is a factor of about 3. */
  cost: number;
  /** What to mark, if not the place of its first edit. */
  mark?: AnyNode | undefined;
  mistake?: Mistake | undefined;
}

export interface Mistake {
  name: MistakeName;
  /** The code that its description quotes. */
  quoted: string;
  /** It is a mistake wherever it runs, so it may be named without a repair that confirms it. */
  isSure: boolean;
}

export type Proposer = (spot: Spot) => Iterable<Repair>;

/** Each alternative is one edit, or several that belong together. */
export function atCost(cost: number, ...alternatives: (Edit | Edit[])[]): Repair[] {
  return alternatives.map((edits) => ({ edits: [edits].flat(), cost }));
}

interface Details {
  quoted?: string;
  isSure?: boolean;
  cost?: number;
  mark?: AnyNode | undefined;
}

/** A known mistake, with the ways to mend it. Without any, it has to be a sure one. */
export function known(name: MistakeName, details: Details, ...alternatives: (Edit | Edit[])[]): Repair[] {
  const { quoted = "", isSure = false, cost = 0, mark } = details;
  return atCost(cost, ...(alternatives.length > 0 || !isSure ? alternatives : [[]])).map((repair) => {
    return { ...repair, mark, mistake: { name, quoted, isSure } };
  });
}
