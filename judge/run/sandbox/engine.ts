export const DEFAULT_MEMORY_BYTES = 256 * 1024 * 1024;

/** Optimising code that is only warm costs more than it gains in a short life. Hot code is optimised all the same. */
export const SHORT_LIFE_FLAGS: string[] =
  Number.parseInt(process.versions.node) === 20 ? ["--interrupt-budget=1000000"] : [];

/**
 * A random seed for hash tables is a tenth of a start, and would only guard a submission against its own keys. Waking
 * threads for a small collection costs more than it gains, and would make a step's time depend on the free cores.
 * Node refuses a flag that it does not know, so they are for the versions that are tested.
 */
const THRIFTY_FLAGS =
  Number.parseInt(process.versions.node) <= 24 ? ["--no-rehash-snapshot", "--no-parallel-scavenge"] : [];

/** V8's own flags for a child. The build makes a code cache for those of the default memory limit. */
export function engineFlags(memoryBytes: number = DEFAULT_MEMORY_BYTES): string[] {
  return [
    ...SHORT_LIFE_FLAGS,
    ...THRIFTY_FLAGS,
    `--max-old-space-size=${Math.ceil(memoryBytes / 2 ** 20)}`,
    "--max-semi-space-size=16",
  ];
}
