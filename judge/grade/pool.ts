import type { Plan } from "../model/plan.ts";
import type { IsolationChoice, Sandboxes } from "../run/sandboxes.ts";
import { Toolchain } from "../run/toolchain.ts";
import { Grader } from "./grader.ts";

/** Each keeps a process for its reference. */
const MAX_PREPARED = 3;

interface Prepared {
  grader: Grader;
  users: number;
}

export interface Assignment {
  plan: Plan;
  seed: number;
  /** Equal for equal plans. */
  key: unknown;
  /** How many more submissions may follow. */
  waiting: number;
}

/**
 * Grades several submissions at a time. Each lane has a warm compiler of its own; all share one level of isolation,
 * the spare children and the reference's results.
 */
export class Pool {
  readonly sandboxes: Sandboxes;
  private readonly lanes: Toolchain[];
  private readonly idle: Toolchain[];
  private readonly queue: ((lane: Toolchain) => void)[] = [];
  /** The least recently used first. */
  private prepared: (Prepared & Pick<Assignment, "key" | "seed">)[] = [];

  constructor(
    readonly width: number,
    isolation: IsolationChoice,
  ) {
    const first = new Toolchain(isolation);
    this.sandboxes = first.sandboxes;
    this.lanes = [first];
    this.idle = [first];
  }

  /** Waits for a free lane, and does the work in it. */
  async use<Result>(
    assignment: Assignment,
    work: (grader: Grader, lane: Toolchain) => Promise<Result>,
  ): Promise<Result> {
    const lane = this.idle.pop() ?? (await this.nextLane());
    const prepared = this.prepare(assignment);
    try {
      // Besides those for the busy lanes, children start up for the submissions that come next.
      this.sandboxes.prestart(1 + Math.min(this.width, assignment.waiting + this.queue.length));
      return await work(prepared.grader, lane);
    } finally {
      prepared.users--;
      const next = this.queue.shift();
      if (next) next(lane);
      else this.idle.push(lane);
    }
  }

  /** Keeps the compilers and the spare children warm, but lets the process end. For when no work is under way. */
  rest(): void {
    for (const { grader } of this.prepared.splice(0)) grader.close();
    for (const { compiler } of this.lanes) compiler.unref();
    this.sandboxes.unref();
  }

  close(): void {
    for (const { grader } of this.prepared) grader.close();
    for (const lane of this.lanes) lane.close();
  }

  private nextLane(): Toolchain | Promise<Toolchain> {
    if (this.lanes.length >= this.width) return new Promise((resolve) => this.queue.push(resolve));
    const lane = new Toolchain(this.sandboxes);
    this.lanes.push(lane);
    return lane;
  }

  private prepare({ plan, seed, key }: Assignment): Prepared {
    const known = this.prepared.find((each) => each.key === key && each.seed === seed);
    const prepared = known ?? { key, seed, grader: new Grader(plan, this.lanes[0] as Toolchain, seed), users: 0 };
    const drop = (gone: Prepared): void => {
      gone.grader.close();
      this.prepared = this.prepared.filter((each) => each !== gone);
    };
    // The next submission tries an exercise that could not be answered again.
    if (!known) prepared.grader.key.complete.catch(() => drop(prepared));
    prepared.users++;
    this.prepared = [...this.prepared.filter((each) => each !== prepared), prepared];
    for (const other of this.prepared) if (this.prepared.length > MAX_PREPARED && other.users === 0) drop(other);
    return prepared;
  }
}
