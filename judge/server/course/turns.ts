import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Receipt } from "../data/submissions.ts";

const PAUSE_MS = 2000;

/**
 * Decides which submission is graded next. Students take turns, each with one submission under way at most, so that
 * nobody waits for more than one of another's. Regrading only gets lanes that no student needs.
 */
export class Turns {
  /** The student whose turn has been longest in coming is first. */
  private readonly lines = new Map<number, Receipt[]>();
  private readonly served = new Set<number>();
  private readonly regrades: Receipt[] = [];
  private readonly known = new Set<number>();
  private readonly finished = new EventEmitter().setMaxListeners(0);
  private regradesUnderWay = 0;
  private count = 0;

  /** `grade` gets how many more wait. It throws if it could not record an outcome, and is then tried again. */
  constructor(
    private readonly width: number,
    private readonly grade: (receipt: Receipt, waiting: number) => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** With those under way. */
  get waiting(): number {
    return this.count;
  }

  get regrading(): number {
    return this.regrades.length + this.regradesUnderWay;
  }

  waitingOf(user: number): number {
    return this.lines.get(user)?.length ?? 0;
  }

  /** Those that it has already are passed over. */
  add(receipts: Receipt[]): void {
    for (const receipt of receipts.filter(({ id }) => !this.known.has(id))) {
      this.known.add(receipt.id);
      if (receipt.state === "graded") {
        this.regrades.push(receipt);
      } else {
        this.lines.set(receipt.user, [...(this.lines.get(receipt.user) ?? []), receipt]);
        this.count++;
      }
    }
    this.advance();
  }

  /** Ends when the submission has an outcome, or after this time. */
  async outcomeOf(id: number, patienceMs: number): Promise<void> {
    if (this.known.has(id))
      await once(this.finished, String(id), { signal: AbortSignal.timeout(patienceMs) }).catch(() => undefined);
  }

  private advance(): void {
    const free = (): number => this.width - this.served.size - this.regradesUnderWay;
    for (const [user, line] of this.lines) {
      if (free() === 0) return;
      if (!this.served.has(user)) void this.serve(user, line[0] as Receipt);
    }
    // One lane stays free for whoever submits next.
    while (this.regrades.length > 0 && free() > Math.min(1, this.width - 1))
      void this.regrade(this.regrades.shift() as Receipt);
  }

  private async serve(user: number, receipt: Receipt): Promise<void> {
    this.served.add(user);
    await this.see(receipt);
    const rest = this.lines.get(user)?.slice(1) ?? [];
    this.lines.delete(user);
    if (rest.length > 0) this.lines.set(user, rest);
    this.served.delete(user);
    this.count--;
    this.end(receipt);
  }

  private async regrade(receipt: Receipt): Promise<void> {
    this.regradesUnderWay++;
    await this.see(receipt);
    this.regradesUnderWay--;
    this.end(receipt);
  }

  private async see(receipt: Receipt): Promise<void> {
    for (;;) {
      try {
        return await this.grade(receipt, this.count + this.regrading - 1);
      } catch (error) {
        this.onError(error);
        await sleep(PAUSE_MS);
      }
    }
  }

  private end({ id }: Receipt): void {
    this.known.delete(id);
    this.finished.emit(String(id));
    this.advance();
  }
}
