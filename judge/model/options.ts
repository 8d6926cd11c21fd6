import type { Options } from "./plan.ts";

export const DEFAULT_OPTIONS: Options = {
  limits: { timeMs: 1000, memoryBytes: 256 * 1024 * 1024, outputBytes: 64 * 1024 },
  tolerance: 1e-9,
  anyOrder: false,
  pure: false,
};
