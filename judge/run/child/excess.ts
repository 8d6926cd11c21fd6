import type { StopCause } from "../../model/outcome.ts";
import type { Limits } from "../../model/plan.ts";
import { MEMORY_MARGIN_BYTES } from "../protocol.ts";
import type { Environment } from "./environment.ts";
import { process } from "./host.ts";

/** A shorter step cannot have taken much of anything. */
const BRIEF_STEP_MS = 1;
/** After a longer step, the folder is looked at even if the code shows no way to write. */
const LONG_STEP_MS = 10;
const { resourceUsage } = process;

/** Catches memory and files past their limits between two of the judge's own measurements. */
export class Excess {
  private readonly bytesAtStart = process.memoryUsage.rss();
  /** The first figure is inherited from the judge. */
  private peakBytes = resourceUsage().maxRSS * 1024;

  constructor(private readonly environment: Pick<Environment, "reach" | "workdir">) {}

  afterStep({ memoryBytes }: Limits, elapsedMs: number): StopCause | undefined {
    if (elapsedMs <= BRIEF_STEP_MS) return undefined;
    const before = this.peakBytes;
    this.peakBytes = resourceUsage().maxRSS * 1024;
    if (this.peakBytes > before && this.peakBytes - this.bytesAtStart > memoryBytes + MEMORY_MARGIN_BYTES)
      return "memory";
    const mayHaveWritten = this.environment.reach.includes("node") || elapsedMs > LONG_STEP_MS;
    return mayHaveWritten && this.environment.workdir.isOverfull() ? "files" : undefined;
  }
}
