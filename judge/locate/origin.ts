import { recursTooDeep } from "../compare/exception.ts";
import type { Lead } from "../items/running/lead.ts";
import type { Words } from "../messages/causes.ts";
import type { Cause, StepResult } from "../model/result.ts";
import type { Instrumented, Numbered } from "./instrumented.ts";
import type { Lab } from "./lab.ts";
import type { Check } from "./survey.ts";

/** A loop that ends within this many hits is not what took the time. */
const LONG_FUEL = 5_000_000;

export function thrownFrom({ thrownAt }: StepResult, { ending }: Lead, words: Words): Cause | undefined {
  if (!thrownAt || ending?.kind !== "threw") return undefined;
  return { ...thrownAt, text: recursTooDeep(ending.error) ? words.recursion : words.thrown };
}

/** It ends in a function that does nothing but throw, as in a stub. No small edit writes that function. */
export function isUnwritten(code: Instrumented, { passed, footprint, endedIn }: Check): boolean {
  const [id = -1] = [...passed].find(([, { step, hit }]) => step === endedIn && hit === footprint.hits) ?? [];
  const { file = "", node } = code.sites[id] ?? {};
  const routine = node?.type === "ThrowStatement" ? code.outlines.get(file)?.routineOf(node) : undefined;
  return routine?.body.type === "BlockStatement" && routine.body.body[0] === node;
}

/** The loop that does not end, in a step that used up its hits. */
export async function endlessLoop(lab: Lab, check: Check): Promise<Numbered | undefined> {
  if (!check.footprint.isSpent) return undefined;
  const tracing = { fuel: LONG_FUEL, covers: true as const };
  const [found] = await lab.run([{ probe: check.trial.probe, steps: check.index + 1, tracing }]);
  const longer = (check.endedIn < 0 ? found?.loading : found?.steps[check.index])?.footprint;
  // Without sites, it reached a real limit first.
  const footprint = longer?.lastHits ? longer : check.footprint;
  return footprint.isSpent ? runningLoop(lab.code, new Map(footprint.lastHits), footprint.hits) : undefined;
}

/** The innermost one that began in the first half of the run and was still going in the second. */
function runningLoop(code: Instrumented, lastHits: Map<number, number>, hits: number): Numbered | undefined {
  const began = (round: Numbered): number => lastHits.get(code.siteOf(round.file, round.node)?.id ?? -1) ?? 0;
  const running = code.sites.filter(
    (site) => site.isRound && (lastHits.get(site.id) ?? 0) > 0.9 * hits && began(site) < hits / 2,
  );
  return running.sort((a, b) => began(b) - began(a))[0];
}
