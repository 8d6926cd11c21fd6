import { InputError, messageOf } from "../base/problem.ts";
import { Child } from "./child-process.ts";
import { findBubblewrap, launchInBubblewrap } from "./sandbox/bubblewrap.ts";
import type { Isolation } from "./sandbox/launch.ts";
import { launchPlain } from "./sandbox/plain.ts";

export type IsolationChoice = Isolation | "auto";

const DEFAULT_MEMORY_BYTES = 256 * 1024 * 1024;

/** Starts children at the chosen level of isolation. No child serves two submissions. */
export class Sandboxes {
  private bubblewrap: string | undefined;
  /** Once a level has worked, a later failure is a fault, not a reason to use a weaker one. */
  private proven = false;
  private readonly spares: Child[] = [];
  private memoryBytes = DEFAULT_MEMORY_BYTES;
  private closed = false;

  constructor(private readonly choice: IsolationChoice) {
    this.bubblewrap = choice === "node" ? undefined : findBubblewrap();
    if (choice === "os" && this.bubblewrap === undefined) throw refusal("bubblewrap (bwrap) was not found");
  }

  /** Starts children now, until this many wait for a `take`. They get the memory of the latest one taken. */
  prestart(count = 1): void {
    while (!this.closed && this.spares.length < count) this.spares.push(this.launch(this.memoryBytes));
  }

  keep(child: Child): void {
    if (this.closed) child.kill();
    else this.spares.unshift(child);
  }

  async take(memoryBytes: number): Promise<Child> {
    if (this.closed) throw new Error("the judge was closed");
    this.memoryBytes = memoryBytes;
    const spare = this.spares.shift();
    const child =
      spare?.memoryBytes === memoryBytes && (spare.isAlive || !this.proven) ? spare : this.launch(memoryBytes);
    if (spare !== child) spare?.kill();
    try {
      await child.ready;
    } catch (error) {
      if (child.isolation === "node" || (this.proven && this.bubblewrap !== undefined))
        throw new Error(`a child process did not start: ${messageOf(error)}`);
      if (this.choice === "os") throw refusal(`bubblewrap does not work here: ${messageOf(error)}`);
      this.bubblewrap = undefined;
      return this.take(memoryBytes);
    }
    this.proven = true;
    child.baseline = child.usage();
    return child;
  }

  /** The level that works here. Finding out may take a child. */
  async level(): Promise<Isolation> {
    if (!this.proven && this.bubblewrap !== undefined) (await this.take(this.memoryBytes)).kill();
    return this.bubblewrap === undefined ? "node" : "os";
  }

  close(): void {
    this.closed = true;
    for (const spare of this.spares.splice(0)) spare.kill();
  }

  private launch(memoryBytes: number): Child {
    if (this.bubblewrap === undefined) return new Child(launchPlain(memoryBytes), "node", memoryBytes);
    return new Child(launchInBubblewrap(this.bubblewrap, memoryBytes), "os", memoryBytes);
  }
}

function refusal(reason: string): InputError {
  return new InputError({
    message: `os isolation is not available: ${reason}`,
    remedy: "It needs Linux with bubblewrap and user namespaces. --isolation node runs with weaker protection.",
  });
}
