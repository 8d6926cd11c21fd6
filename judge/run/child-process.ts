import { randomUUID } from "node:crypto";
import { constants } from "node:os";
import type { Duplex } from "node:stream";
import { unrefAll } from "../base/janitor.ts";
import { MachineError, shortageIn } from "../base/problem.ts";
import { cpuMsSince, residentBytesOf, usageOf, type Usage } from "../base/process-usage.ts";
import { type StopCause } from "../model/outcome.ts";
import { CHANNEL_FD, ENDS_ITSELF, lineOf, type Reply, type Request } from "./protocol.ts";
import { ReplyReader } from "./replies.ts";
import { HOME_ALIAS, type Isolation, type Launched } from "./sandbox/launch.ts";

export interface ChildListener {
  reply(reply: Reply): void;
  /** The child is gone or beyond use. Nothing follows this. */
  lost(cause: StopCause | MachineError): void;
  /** How many replies are still to come, at least. Many can be read in bulk. */
  expects?(): number;
}

/** Node has no public way to stop reading a pipe at once. Without these, grading is only slower. */
interface PipeHandle {
  readStop?(): void;
  readStart?(): void;
}

/** A nap ends before the quickest steps would, and before their replies fill the channel. */
const STEPS_IN_A_MS = 20;
const MAX_NAP_MS = 5;
/** A larger read means that the judge is behind, and should not wait. */
const NAP_BELOW_BYTES = 32 * 1024;
const MAX_DIAGNOSTIC_LENGTH = 8192;
const START_LIMIT_MS = 60_000;
const OUT_OF_MEMORY =
  /out of memory|Allocation failed|invalid (array length|table size|size)|Fatal process OOM|std::bad_alloc/i;

/** A crash gives other signals. Bubblewrap passes a signal on as an exit code. */
const FROM_OUTSIDE = ["SIGKILL", "SIGTERM", "SIGINT", "SIGHUP"] as const;
/** Handling a shorter reply is the judge's ordinary work. */
const HEAVY_REPLY_BYTES = 64 * 1024;

/** The judge's end of one sandboxed process. */
export class Child {
  /** Rejects, with what the system said, if the sandbox does not start. No submission has run by then. */
  readonly ready: Promise<void>;
  /** Before any submission was loaded. */
  baselineBytes: number | undefined;
  /** Processor time that the judge has spent on its large replies. */
  handlingMs = 0;
  /** At the latest moment up to which all its replies have been read. */
  starvedMs = 0;
  listener: ChildListener | undefined;
  private readonly channel: Duplex | undefined;
  private diagnostics = "";
  private alive = true;
  private isHeld = false;
  private doom: StopCause | undefined;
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
      const shortage = shortageIn(error);
      this.diagnostics += error.message;
      this.lose(shortage ? new MachineError(shortage, { cause: error }) : "crash");
    });
    child.on("close", (code, signal) => this.lose(this.doom ?? this.causeOfEnd(code, signal)));
    this.ready = new Promise((resolve, reject) => {
      const watchdog = setTimeout(() => this.lose("time"), START_LIMIT_MS).unref();
      this.listener = {
        reply: () => {
          clearTimeout(watchdog);
          this.listener = undefined;
          this.baselineBytes = residentBytesOf(launched.pid());
          resolve();
        },
        lost: (cause) => {
          const lastWords = this.diagnostics.trim().split("\n", 12).join("\n") || "it ended without a word";
          reject(cause instanceof MachineError ? cause : new Error(lastWords));
        },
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

  send(requests: readonly Request[]): void {
    this.channel?.write(Buffer.concat(requests.map(lineOf)));
  }

  /** Ends a nap, so that the next turn of the event loop reads all that is waiting. */
  wake(): void {
    if (!this.nap) return;
    clearTimeout(this.nap);
    this.nap = undefined;
    if (!this.isHeld) this.pipe?.readStart?.();
  }

  /** Stops or resumes reading replies. What was read already still arrives. */
  hold(isHeld: boolean): void {
    if (isHeld !== this.isHeld && !this.nap && this.alive) this.pipe?.[isHeld ? "readStop" : "readStart"]?.();
    this.isHeld = isHeld;
  }

  /** Ends the process, but delivers what it has sent before it is reported lost. */
  condemn(cause: StopCause): void {
    this.doom = cause;
    this.launched.kill();
  }

  unref(): void {
    unrefAll(this.launched.process);
  }

  kill(): void {
    if (!this.alive) return;
    this.alive = false;
    this.listener = undefined;
    this.launched.kill();
    for (const stream of this.launched.process.stdio ?? []) stream?.destroy();
  }

  private receive(reader: ReplyReader, chunk: Buffer): void {
    const cpuBefore = reader.pendingBytes > HEAVY_REPLY_BYTES ? process.cpuUsage() : undefined;
    for (const reply of reader.read(chunk)) {
      if (!this.alive) return;
      if (typeof reply === "string") return this.lose(reply === "flood" ? "output" : "crash");
      this.listener?.reply(reply);
    }
    if (cpuBefore) this.handlingMs += cpuMsSince(cpuBefore);
    // Waking the judge for each reply costs both sides more than a small step does.
    const napMs = Math.min(Math.round((this.listener?.expects?.() ?? 0) / STEPS_IN_A_MS), MAX_NAP_MS);
    if (this.nap || this.isHeld || chunk.length > NAP_BELOW_BYTES || napMs === 0 || !this.pipe?.readStart) return;
    this.pipe.readStop?.();
    this.nap = setTimeout(() => this.wake(), napMs);
  }

  private get pipe(): PipeHandle | undefined {
    return (this.channel as { _handle?: PipeHandle | null } | undefined)?._handle ?? undefined;
  }

  private causeOfEnd(code: number | null, signal: NodeJS.Signals | null): StopCause | MachineError {
    if (OUT_OF_MEMORY.test(this.diagnostics)) return "memory";
    const sent = FROM_OUTSIDE.find(
      (name) => name === signal || (this.isolation === "os" && code === 128 + constants.signals[name]),
    );
    if (!sent || this.diagnostics.includes(ENDS_ITSELF)) return "crash";
    return new MachineError(`a child process was ended from outside, by ${sent}; the machine may be short of memory`);
  }

  private lose(cause: StopCause | MachineError): void {
    const { listener } = this;
    this.kill();
    listener?.lost(cause);
  }
}
