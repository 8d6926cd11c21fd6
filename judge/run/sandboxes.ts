import { InputError, MachineError, type Problem } from "../base/problem.ts";
import type { Program } from "../compile/program.ts";
import { Child } from "./child-process.ts";
import { brokenBubblewrap, findBubblewrap, launchInBubblewrap, withoutBubblewrap } from "./sandbox/bubblewrap.ts";
import { DEFAULT_MEMORY_BYTES } from "./sandbox/engine.ts";
import type { Isolation } from "./sandbox/launch.ts";
import { launchPlain, requireTemporaryRoom } from "./sandbox/plain.ts";

export type IsolationChoice = Isolation | "auto";

const START_ATTEMPTS = 3;

/** Starts children at one level of isolation, which the first that works decides. No child serves two submissions. */
export class Sandboxes {
  /** Why `auto` had to settle for the weaker level. */
  weakness: Problem | undefined;
  private bubblewrap: string | undefined;
  /** Once a level has worked, a later failure is a fault, not a reason to use a weaker one. */
  private proven = false;
  private readonly spares: Child[] = [];
  private memoryBytes = DEFAULT_MEMORY_BYTES;
  private closed = false;

  constructor(private readonly choice: IsolationChoice) {
    this.bubblewrap = choice === "node" ? undefined : findBubblewrap();
    if (choice !== "node" && this.bubblewrap === undefined) this.settleForNode(withoutBubblewrap());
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
    this.memoryBytes = memoryBytes;
    for (let attempt = 1; ; attempt++) {
      if (this.closed) throw new Error("the judge was closed");
      const child = this.spareWith(memoryBytes) ?? this.launch(memoryBytes);
      const failure = await child.ready.then(
        () => undefined,
        (error: unknown) => error as Error,
      );
      if (child.isolation !== this.current) {
        child.kill();
      } else if (!failure) {
        this.proven = true;
        return child;
      } else if (attempt >= START_ATTEMPTS) {
        if (this.proven || child.isolation === "node" || failure instanceof MachineError)
          throw new MachineError(`a child process did not start: ${failure.message}`);
        this.settleForNode(brokenBubblewrap(failure.message));
        attempt = 0;
      }
    }
  }

  /** The level that works here. Finding out may take a child, which is kept for the next submission. */
  async level(): Promise<Isolation> {
    if (!this.proven && this.bubblewrap !== undefined) this.keep(await this.take(this.memoryBytes));
    return this.current;
  }

  /** Throws if a failure may be due to the disk, where children at the `node` level keep their files. */
  requireRoom(): void {
    if (this.current === "node") requireTemporaryRoom();
  }

  /** A program that uses files may have met a full disk, and have caught the error. */
  requireRoomFor({ effects }: Program): void {
    if (effects.includes("node") || effects.includes("outside")) this.requireRoom();
  }

  unref(): void {
    for (const spare of this.spares) spare.unref();
  }

  close(): void {
    this.closed = true;
    for (const spare of this.spares.splice(0)) spare.kill();
  }

  private get current(): Isolation {
    return this.bubblewrap === undefined ? "node" : "os";
  }

  private settleForNode({ message, remedy }: Problem): void {
    if (this.choice === "os")
      throw new InputError({
        message: `os isolation is not available: ${message}`,
        remedy: `${remedy} --isolation node runs with weaker protection.`,
      });
    this.bubblewrap = undefined;
    this.weakness = { message, remedy };
  }

  private spareWith(memoryBytes: number): Child | undefined {
    for (let spare = this.spares.shift(); spare; spare = this.spares.shift()) {
      if (spare.memoryBytes === memoryBytes && spare.isAlive) return spare;
      spare.kill();
    }
    return undefined;
  }

  private launch(memoryBytes: number): Child {
    if (this.bubblewrap === undefined) return new Child(launchPlain(memoryBytes), "node", memoryBytes);
    return new Child(launchInBubblewrap(this.bubblewrap, memoryBytes), "os", memoryBytes);
  }
}
