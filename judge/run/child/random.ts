import { world } from "./host.ts";

// In an array, so that the hot path does not box a number on every call.
const state = new Int32Array(4);
/** Most steps never draw, so the generator is only started when one does. */
let pendingSeed: number | undefined;

/** The sfc32 generator: fast, and good enough for Monte Carlo exercises. */
function random(): number {
  if (pendingSeed !== undefined) start(pendingSeed);
  const b = state[1] as number;
  const c = state[2] as number;
  const counter = state[3] as number;
  const result = ((state[0] as number) + b + counter) | 0;
  state[0] = b ^ (b >>> 9);
  state[1] = c + (c << 3);
  state[2] = ((c << 21) | (c >>> 11)) + result;
  state[3] = counter + 1;
  return (result >>> 0) / 2 ** 32;
}

export function installRandom(): void {
  world.Math.random = random;
}

export function seedRandom(seed: number): void {
  pendingSeed = seed;
}

function start(seed: number): void {
  pendingSeed = undefined;
  state.set([0x9e3779b9, seed, 0x243f6a88, 1]);
  for (let round = 0; round < 12; round++) random();
}
