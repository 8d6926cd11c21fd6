import { InputError, messageOf } from "../base/problem.ts";
import type { Plan } from "../model/plan.ts";
import { readText } from "../spec/disk.ts";

/**
 * Templates and exports store a plan, and may be read by a later judge. A change to `Plan`, or to what the code in
 * it means, must keep test/template/format-1/ working: raise this number, and upgrade older plans in `readStored`.
 */
const FORMAT = 1;
const MAX_BYTES = 256 * 1024 * 1024;
const REMEDY = "This file is generated. Restore it, or generate it again.";

export interface Stored {
  plan: Plan;
}

/** One case a line, so that a change to an exercise gives a small diff. */
export function storedText(stored: Stored): string {
  return `${JSON.stringify({ format: FORMAT, ...stored }).replace(/\{"line":\d+,"options":/g, "\n$&")}\n`;
}

export function readStored<Content extends Stored>(file: string): Content {
  const text = readText(file, MAX_BYTES);
  let stored: (Content & { format: unknown }) | null;
  try {
    stored = JSON.parse(text) as typeof stored;
  } catch (error) {
    throw new InputError({ file, message: `this is not valid JSON: ${messageOf(error)}`, remedy: REMEDY });
  }
  if (typeof stored?.format === "number" && stored.format > FORMAT) {
    const message = `this file has format ${stored.format}, and this judge reads up to ${FORMAT}`;
    throw new InputError({ file, message, remedy: "Use the judge that wrote it, or a later one." });
  }
  if (stored?.format !== FORMAT || !Array.isArray(stored.plan?.tabs))
    throw new InputError({ file, message: "this file holds no tests", remedy: REMEDY });
  return stored;
}
