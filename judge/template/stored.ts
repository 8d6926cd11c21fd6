import { InputError, messageOf } from "../base/problem.ts";
import type { Case, Plan, Property, Tab } from "../model/plan.ts";
import { readText } from "../spec/disk.ts";

/**
 * Templates and exports store a plan, and may be read by a later judge. A change to `Plan`, or to what the code in
 * it means, must keep test/released/ working: raise this number, and upgrade older plans in `readStored`.
 */
const FORMAT = 2;
const MAX_BYTES = 256 * 1024 * 1024;
const REMEDY = "This file is generated. Restore it, or generate it again.";

export interface Stored {
  plan: Plan;
}

/** One item a line, so that a change to an exercise gives a small diff. */
export function storedText(stored: Stored): string {
  return `${JSON.stringify({ format: FORMAT, ...stored }).replace(/\{"kind":"\w+","line":/g, "\n$&")}\n`;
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
  if ((stored?.format !== FORMAT && stored?.format !== 1) || !Array.isArray(stored.plan?.tabs))
    throw new InputError({ file, message: "this file holds no tests", remedy: REMEDY });
  return stored.format === 1 ? { ...stored, plan: fromFormat1(stored.plan) } : stored;
}

type Format1Tab = Tab & { cases?: Omit<Case, "kind">[]; properties?: Omit<Property, "kind">[] };

/** It kept a list for each kind of item, and did not say whether its answers can be cached. */
function fromFormat1(plan: Plan): Plan {
  const tabs = plan.tabs.map(({ cases = [], properties = [], ...tab }: Format1Tab): Tab => ({
    ...tab,
    items: [
      ...cases.map((item): Case => ({ kind: "case", ...item })),
      ...properties.map((item): Property => ({ kind: "property", ...item })),
    ],
  }));
  return { ...plan, varies: "answers", tabs };
}
