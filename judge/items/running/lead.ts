import type { Ending } from "../../model/outcome.ts";
import type { Probe } from "./probe.ts";

/** How to make a failure happen again. */
export interface Lead {
  probe: Probe;
  /** Among the steps of the probe. */
  index: number;
  /** Absent for a step that returned. */
  ending?: Ending | undefined;
  /** The module did not load. */
  isLoading: boolean;
}

export function leadOf(probe: Probe, index: number, ending: Ending, isLoading = false): Lead {
  return { probe, index, ending: ending.kind === "returned" ? undefined : ending, isLoading };
}
