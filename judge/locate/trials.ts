import type { Lead } from "../items/running/lead.ts";
import type { Probe } from "../items/running/probe.ts";
import { newTrial, type Trial } from "./survey.ts";

/** A visible tab. Its leads come smallest first. */
export interface Field {
  probes: Probe[][];
  leads: Lead[];
}

const MAX_LEADS = 60;
const MAX_ITEMS = 60;
const MAX_CASE_STEPS = 100;
/** Of a property: in a tab that failed, and in one that passed. Inputs that each need a job of their own cost more. */
const INPUTS = { failed: 60, passed: 12, perJob: 4 };

/** A bounded sample of the visible items: first what failed, and then the others of each tab, evenly spread. */
export function chooseTrials(fields: readonly Field[]): Trial[] {
  const failing = fields.filter(({ leads }) => leads.length > 0).length;
  return fields.flatMap(({ probes, leads }, tab) => {
    const failed = [...new Set(leads.map(({ probe }) => probe))].slice(0, Math.ceil(MAX_LEADS / failing));
    const inputs = leads.length > 0 ? INPUTS.failed : INPUTS.passed;
    const others = probes.filter(([first]) => first && !failed.includes(first));
    const stride = Math.ceil(others.length / Math.ceil(MAX_ITEMS / (leads.length > 0 ? failing : fields.length)));
    const sampled = others.flatMap((own, index) => (index % stride === 0 ? own.slice(0, inputs / INPUTS.perJob) : []));
    const isGenerated = (probe: Probe): boolean => "runs" in probe.item && !failed.includes(probe);
    return [...failed, ...sampled.filter((probe) => !failed.includes(probe))].map((probe) =>
      newTrial(probe, tab, isGenerated(probe) ? inputs : MAX_CASE_STEPS, !isGenerated(probe)),
    );
  });
}
