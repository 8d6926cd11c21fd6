import type { Writable } from "node:stream";
import type { StringDecoder } from "node:string_decoder";
import { Buffer, requireBuiltin } from "./host.ts";

export type Stream = "stdout" | "stderr";
type Printed = Record<Stream, string>;

/** The first writes of a step go out at once, because they help to find an endless loop. */
const EAGER_WRITES = 20;
const CHUNK_LENGTH = 16 * 1024;
const { byteLength } = Buffer;

export interface OutputListener {
  /** False for a write that belongs to no step. */
  accepts(): boolean;
  flush(printed: Printed): void;
  overflow(): never;
}

/** Captures what a submission prints, and caps it while it does. */
export class Output {
  private pending: Printed = { stdout: "", stderr: "" };
  private bytesLeft = 0;
  private eagerWrites = 0;
  private streams: Partial<Record<Stream, Writable>> = {};
  private decoders: Partial<Record<Stream, StringDecoder>> = {};
  private currentConsole: Console | undefined;

  constructor(private readonly listener: OutputListener) {}

  startJob(): void {
    this.streams = {};
    this.decoders = {};
    this.currentConsole = undefined;
  }

  startStep(limitBytes: number): void {
    this.bytesLeft = limitBytes;
    this.eagerWrites = EAGER_WRITES;
  }

  take(): Printed {
    const printed = this.pending;
    this.pending = { stdout: "", stderr: "" };
    return printed;
  }

  stream(name: Stream): Writable {
    const { Writable } = requireBuiltin("node:stream") as typeof import("node:stream");
    const write = (chunk: Uint8Array, _encoding: string, done: () => void): void => {
      this.write(name, chunk);
      done();
    };
    return (this.streams[name] ??= Object.assign(new Writable({ write }), { fd: name === "stdout" ? 1 : 2 }));
  }

  get console(): Console {
    if (this.currentConsole) return this.currentConsole;
    const { Console } = requireBuiltin("node:console") as Console;
    // A console needs nothing but `write`, and a real stream takes time to load.
    const sink = (name: Stream): Writable =>
      ({
        write: (text: string) => (this.streams[name] ? this.streams[name].write(text) : this.write(name, text)),
      }) as Writable;
    const console = new Console({
      stdout: sink("stdout"),
      stderr: sink("stderr"),
      ignoreErrors: false,
      colorMode: false,
    });
    // A duration would make two reports of the same code differ.
    const { log } = console;
    const timeEnd = (label: unknown = "default", ...data: unknown[]): void => log("%s: … ms", label, ...data);
    return (this.currentConsole = Object.assign(console, {
      Console,
      time: () => undefined,
      timeEnd,
      timeLog: timeEnd,
    }));
  }

  set console(replacement: Console) {
    this.currentConsole = replacement;
  }

  write(stream: Stream, data: string | Uint8Array): void {
    if (!this.listener.accepts()) return;
    const text = typeof data === "string" ? withoutOwnFrames(data) : this.decoder(stream).write(data);
    const room = this.bytesLeft;
    this.bytesLeft -= byteLength(text);
    this.pending[stream] += this.bytesLeft < 0 ? text.slice(0, Math.min(room, CHUNK_LENGTH)) : text;
    if (this.bytesLeft < 0) this.listener.overflow();
    if (this.eagerWrites-- > 0 || this.pending[stream].length > CHUNK_LENGTH) this.listener.flush(this.take());
  }

  private decoder(stream: Stream): StringDecoder {
    const { StringDecoder } = requireBuiltin("node:string_decoder") as typeof import("node:string_decoder");
    return (this.decoders[stream] ??= new StringDecoder());
  }
}

/** For an error that a submission prints itself. */
function withoutOwnFrames(text: string): string {
  return text.includes("    at ")
    ? text.replace(/\n {4,20}at (.{0,200}[ (])?(assay|step|node:[\w/]+):\d+:\d+\)?/g, "")
    : text;
}
