import type { Value } from "../../values/value.ts";
import { CHANNEL_FD, ONLY_RETURNED, requestIn, type Reply, type Request } from "../protocol.ts";
import { Buffer, now, quit, readSync, writeSync } from "./host.ts";

const { toString, indexOf, lastIndexOf, copy } = Buffer.prototype as Buffer;
const { from, allocUnsafeSlow, byteLength } = Buffer;

/** Blocking on purpose: with no handle of its own open, an idle event loop means that the submission is done. */
export class Channel {
  token = "";
  blockedMs = 0;
  private buffer = allocUnsafeSlow(64 * 1024);
  private held = "";
  private start = 0;
  private end = 0;

  /** All the requests that have arrived whole, once there is one. Like work is faster when it is done in a row. */
  receive(): Request[] {
    for (let searched = this.start; ;) {
      const found = searched < this.end ? (Reflect.apply(indexOf, this.buffer, [10, searched]) as number) : -1;
      if (found >= 0 && found < this.end) {
        const newline = Reflect.apply(lastIndexOf, this.buffer, [10, this.end - 1]) as number;
        const lines = toString.call(this.buffer, "utf8", this.start, newline);
        this.start = newline + 1;
        return lines.split("\n").map(requestIn);
      }
      this.makeRoom();
      searched = this.end;
      const count = persist(() => readSync(CHANNEL_FD, this.buffer, this.end, this.buffer.length - this.end, null));
      if (count === 0) quit();
      this.end += count;
    }
  }

  /** Sends it along with the next one, which saves waking the judge. Only for when no submission runs in between. */
  hold(reply: Reply): void {
    this.holdLine(JSON.stringify(reply));
  }

  holdReturned(value: Value): void {
    this.holdLine(ONLY_RETURNED + JSON.stringify(value));
  }

  send(reply: Reply): void {
    this.hold(reply);
    this.flush();
  }

  flush(): void {
    const line = this.held;
    if (line === "") return;
    this.held = "";
    const startedAt = now();
    let written = persist(() => writeSync(CHANNEL_FD, line));
    const bytes = written < byteLength(line) ? from(line) : undefined;
    while (bytes && written < bytes.length) written += persist(() => writeSync(CHANNEL_FD, bytes, written));
    this.blockedMs += now() - startedAt;
  }

  private holdLine(text: string): void {
    // The first newline ends anything that the submission wrote to the channel.
    this.held += `\n${this.token}${text}\n`;
  }

  private makeRoom(): void {
    const kept = this.end - this.start;
    if (kept > 0 && this.end < this.buffer.length) return;
    const target = kept * 2 > this.buffer.length ? allocUnsafeSlow(this.buffer.length * 2) : this.buffer;
    if (kept > 0) copy.call(this.buffer, target, 0, this.start, this.end);
    [this.buffer, this.start, this.end] = [target, 0, kept];
  }
}

/** Any other failure means that the judge is gone, or that the submission closed the channel. */
function persist(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (!["EAGAIN", "EINTR"].includes((error as NodeJS.ErrnoException).code ?? "")) quit();
    }
  }
}
