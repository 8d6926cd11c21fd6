import { Format, SingleBar } from "cli-progress";
import { clip, harmless } from "../base/text.ts";
import { log } from "./terminal.ts";

const BAR_WIDTH = 24;
const PLAIN_EVERY_MS = 10_000;

/** A bar on standard error, with the time left. Without a terminal it is a plain line every ten seconds. */
export class Progress {
  private readonly bar: SingleBar | undefined;
  private readonly startedMs = performance.now();
  private loggedMs = this.startedMs;
  private done = 0;
  private label = "";

  /** `unit` is what is counted, in the plural. */
  constructor(
    private readonly total: number,
    private readonly unit: string,
  ) {
    if (!process.stderr.isTTY || process.env["TERM"] === "dumb") return;
    this.bar = new SingleBar({
      barsize: BAR_WIDTH,
      barCompleteChar: "█",
      barIncompleteChar: "░",
      clearOnComplete: true,
      // The library then cuts the line itself, and changes no mode of the terminal that a crash would leave behind.
      linewrap: true,
      format: (options) => `${Format.BarFormat(this.done / Math.max(total, 1), options)} ${this.status()}`,
    });
    this.bar.start(total, 0);
  }

  /** `done` may be a fraction, for a unit that is under way. `label` says what is being worked on. */
  update(done: number, label: string = this.label): void {
    this.done = Math.min(done, this.total);
    this.label = label;
    if (this.bar) return this.bar.update(this.done);
    if (performance.now() - this.loggedMs < PLAIN_EVERY_MS) return;
    this.loggedMs = performance.now();
    log(this.status());
  }

  advance(label?: string): void {
    this.update(this.done + 1, label);
  }

  /** Takes the bar away while `write` prints. */
  interrupt(write: () => void): void {
    this.bar?.stop();
    write();
    this.bar?.start(this.total, this.done);
  }

  stop(): void {
    this.bar?.stop();
  }

  private status(): string {
    const elapsedMs = performance.now() - this.startedMs;
    const seconds = Math.ceil((elapsedMs * (this.total - this.done)) / this.done / 1000);
    const left = seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    return [
      `${Math.floor(this.done)}/${this.total} ${this.unit}`,
      this.done > 0 && `about ${left} left`,
      clip(harmless(this.label).replace(/\s+/g, " "), 80),
    ]
      .filter(Boolean)
      .join(", ");
  }
}
