import { constants } from "node:os";

/** Ends the process at once on Ctrl-C or a request to stop, after `tidy`. Nothing that was under way is kept. */
export function exitOnSignal(tidy: () => void, code?: number): void {
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.on(signal, () => {
      tidy();
      process.exit(code ?? 128 + constants.signals[signal]);
    });
  }
}
