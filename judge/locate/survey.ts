import type { Lead } from "../items/running/lead.ts";
import type { Probe } from "../items/running/probe.ts";
import type { Patch } from "./instrumented.ts";
import type { Experiment, Lab, Reading, Readings } from "./lab.ts";

/** The first steps of a probe, as the program runs them now. */
export interface Trial {
  probe: Probe;
  tab: number;
  steps: number;
  /** Whether a step may depend on those before it. */
  hasHistory: boolean;
  checks: Check[];
  /** Of all its steps. */
  sites: Set<number>;
  work: number;
  /** For each step of an edit: enough for any that does about as much. */
  fuel: number;
}

/** One step of a trial. */
export interface Check extends Reading {
  trial: Trial;
  index: number;
  /** Where it ended: its index, or -1 if the program did not load. */
  endedIn: number;
  /** For each site that it or what came before it passed, the last step and hit. */
  passed: Map<number, { step: number; hit: number }>;
}

export const SURVEY_FUEL = 100_000;
const LEAST_FUEL = 4000;
const FUEL_AFTER_HANG = 20_000;

export function newTrial(probe: Probe, tab: number, steps: number, hasHistory: boolean): Trial {
  return {
    probe,
    tab,
    steps: Math.min(steps, probe.standards.length),
    hasHistory,
    checks: [],
    sites: new Set(),
    work: 0,
    fuel: 0,
  };
}

/**
 * Runs trials with this patch, and fills in what each step does. One that takes too many hits is left out, unless it
 * is among the `hanging`, which reached a limit when they were graded.
 */
export async function survey(
  lab: Lab,
  trials: readonly Trial[],
  patch: Patch,
  hanging: readonly Lead[],
): Promise<void> {
  const tracing = { fuel: SURVEY_FUEL, covers: true as const, patch: lab.code.translate(patch) };
  const found = await lab.run(trials.map(({ probe, steps }) => ({ probe, steps, tracing })));
  for (const [at, trial] of trials.entries()) {
    const { loading, steps, work } = found[at] as Readings;
    const isLoaded = !loading || loading.passes;
    const passed: Check["passed"] = new Map();
    const follow = ({ footprint }: Reading, step: number): Check["passed"] => {
      for (const [site, hit] of footprint.lastHits ?? []) passed.set(site, { step, hit });
      return new Map(passed);
    };
    const loaded = loading && follow(loading, -1);
    const checks = (isLoaded ? steps : [loading]).map((reading, index): Check => {
      if (!trial.hasHistory) for (const [site, { step }] of passed) if (step >= 0) passed.delete(site);
      return {
        ...reading,
        trial,
        index,
        endedIn: isLoaded ? index : -1,
        passed: isLoaded ? follow(reading, index) : (loaded ?? passed),
      };
    });
    const hangs = ({ index }: Check): boolean =>
      hanging.some((lead) => lead.probe === trial.probe && lead.index === index);
    trial.checks = checks.filter((check) => check.footprint.lastHits && (!check.footprint.isSpent || hangs(check)));
    trial.sites = new Set(trial.checks.flatMap((check) => [...check.passed.keys()]));
    trial.work = work;
    const hits = [loading, ...trial.checks].map((reading) => {
      return reading?.footprint.isSpent ? FUEL_AFTER_HANG : 4 * (reading?.footprint.hits ?? 0);
    });
    trial.fuel = Math.max(LEAST_FUEL, ...hits);
  }
}

/** The trial up to and with this step, on an edit. A promising one may take far more hits than the faulty code did. */
export function upTo({ trial, index }: Check, patch: Patch, isPromising: boolean): Experiment {
  return {
    probe: trial.probe,
    steps: index + 1,
    tracing: { fuel: Math.max(trial.fuel, isPromising ? SURVEY_FUEL : 0), patch },
  };
}

/** How well each site tells the `failing` checks from those that pass, from 0 to 1: Ochiai's coefficient. */
export function suspicion(failing: readonly Check[], passing: readonly Check[]): (site: number) => number {
  const count = (checks: readonly Check[], site: number): number =>
    checks.filter(({ passed }) => passed.has(site)).length;
  const known = new Map<number, number>();
  return (site) => {
    const failed = known.has(site) ? 0 : count(failing, site);
    if (failed > 0) known.set(site, failed / Math.sqrt(failing.length * (failed + count(passing, site))));
    return known.get(site) ?? 0;
  };
}
