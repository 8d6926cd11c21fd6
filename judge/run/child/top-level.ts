import type { AsyncLocalStorage } from "node:async_hooks";
import { requireBuiltin } from "./host.ts";

/** Tells work that a module's top level started, such as a demo on a timer, from work that a call started. */
export class TopLevel {
  private storage: AsyncLocalStorage<boolean> | undefined;

  run<T>(load: () => T): T {
    const { AsyncLocalStorage } = requireBuiltin("node:async_hooks") as typeof import("node:async_hooks");
    return (this.storage ??= new AsyncLocalStorage()).run(true, load);
  }

  get isRunning(): boolean {
    return this.storage?.getStore() === true;
  }

  /** Following the origin slows every promise down, so it ends as soon as nothing is left to follow. */
  forget(): void {
    this.storage?.disable();
  }
}
