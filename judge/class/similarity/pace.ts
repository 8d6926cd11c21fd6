import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 8;

/** To await between small steps of long work. It lets a server in the same process answer in the meantime. */
export type Pause = () => Promise<void>;

export function pacer(): Pause {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await nextTurn();
    since = performance.now();
  };
}
