import { randomUUID } from "node:crypto";
import type { Duplex } from "node:stream";
import { usageOf, type Usage } from "../base/process-usage.ts";
import { type StopCause } from "../model/outcome.ts";
import { CHANNEL_FD, type Reply } from "./protocol.ts";
import { ReplyReader } from "./replies.ts";
import { HOME_ALIAS, type Isolation, type Launched } from "./sandbox/launch.ts";

export interface ChildListener {
  reply(reply: Reply): void;
  /** The child is gone or beyond use. Nothing follows this. */
  lost(cause: StopCause): void;
  /** Whether so many replies are still to come that they can be read in bulk. */
  expectsMany?(): boolean;
}

/** Node has no public way to stop reading a pipe at once. Without these, grading is only slower. */
interface PipeHandle {
  readStop?(): void;
  readStart?(): void;
}

const NAP_MS = 1;
/** A larger read means that the judge is behind, and should not wait. */
const NAP_BELOW_BYTES = 32 * 1024;
const MAX_DIAGNOSTIC_LENGTH = 8192;
const START_LIMIT_MS = 60_000;
const OUT_OF_MEMORY =
  /out of memory|Allocation failed|invalid (array length|table size|size)|Fatal process OOM|std::bad_alloc/i;

/** Every submission of a class gets the same jobs. */
const lines = new WeakMap<object, string>();

function lineOf(request: object | string): string {
  if (typeof request === "string") return `${JSON.stringify(request)}\n`;
  const line = lines.get(request) ?? `${JSON.stringify(request)}\n`;
  lines.set(request, line);
  return line;
}

/** The judge's end of one sandboxed process. */
export class Child {
  /** Rejects, with what the system said, if the sandbox does not start. No submission has run by then. */
  readonly ready: Promise<void>;
  /** Before any submission was loaded. */
  baseline: Usage | undefined;
  listener: ChildListener | undefined;
  private readonly channel: Duplex | undefined;
  private diagnostics = "";
  private alive = true;
  private nap: NodeJS.Timeout | undefined;

  constructor(
    private readonly launched: Launched,
    readonly isolation: Isolation,
    readonly memoryBytes: number,
  ) {
    const { process: child, folder } = launched;
    const token = randomUUID();
    const reader = new ReplyReader(token, folder === undefined ? undefined : { folder, alias: HOME_ALIAS });
    this.channel = child.stdio?.[CHANNEL_FD] as Duplex | undefined;
    this.channel?.on("error", () => undefined).on("data", (chunk: Buffer) => this.receive(reader, chunk));
    child.stderr?.on("data", (chunk: Buffer) => {
      if (this.diagnostics.length < MAX_DIAGNOSTIC_LENGTH) this.diagnostics += chunk.toString();
    });
    child.on("error", (error) => {
      this.diagnostics += error.message;
      this.lose("crash");
    });
    child.on("close", () => this.lose(OUT_OF_MEMORY.test(this.diagnostics) ? "memory" : "crash"));
    this.ready = new Promise((resolve, reject) => {
      const watchdog = setTimeout(() => this.lose("time"), START_LIMIT_MS).unref();
      this.listener = {
        reply: () => {
          clearTimeout(watchdog);
          this.listener = undefined;
          resolve();
        },
        lost: () => reject(new Error(this.diagnostics.trim().split("\n", 12).join("\n") || "it ended without a word")),
      };
    });
    this.ready.catch(() => undefined);
    this.send([token]);
  }

  get isAlive(): boolean {
    return this.alive;
  }

  get folder(): string | undefined {
    return this.launched.folder;
  }

  usage(): Usage | undefined {
    return usageOf(this.launched.pid());
  }

  send(requests: readonly (object | string)[]): void {
    this.channel?.write(requests.map(lineOf).join(""));
  }

  /** Ends a nap, so that the next turn of the event loop reads all that is waiting. */
  wake(): void {
    if (!this.nap) return;
    clearTimeout(this.nap);
    this.nap = undefined;
    this.pipe?.readStart?.();
  }

  kill(): void {
    if (!this.alive) return;
    this.alive = false;
    this.listener = undefined;
    this.launched.kill();
    for (const stream of this.launched.process.stdio ?? []) stream?.destroy();
  }

  private receive(reader: ReplyReader, chunk: Buffer): void {
    for (const reply of reader.read(chunk)) {
      if (!this.alive) return;
      if (typeof reply === "string") return this.lose(reply === "flood" ? "output" : "crash");
      this.listener?.reply(reply);
    }
    // Waking the judge for each reply costs both sides more than a small step does.
    if (this.nap || chunk.length > NAP_BELOW_BYTES || !this.listener?.expectsMany?.() || !this.pipe?.readStart) return;
    this.pipe.readStop?.();
    this.nap = setTimeout(() => this.wake(), NAP_MS);
  }

  private get pipe(): PipeHandle | undefined {
    return (this.channel as { _handle?: PipeHandle | null } | undefined)?._handle ?? undefined;
  }

  private lose(cause: StopCause): void {
    const { listener } = this;
    this.kill();
    listener?.lost(cause);
  }
}
