import type { Readable } from "node:stream";
import { Buffer, closeSync, openSync, requireBuiltin, setImmediate, world, writeFileSync } from "./host.ts";

/** Ends a demo that asks until it gets an answer. */
const MAX_EMPTY_PROMPTS = 100;

/** Standard input, in each of the ways that students read it. The child's own descriptor 0 plays no part. */
export class Input {
  private text = "";
  private position = 0;
  private stream: Readable | undefined;
  private onDisk: string | undefined;
  private opened: number | undefined;
  /** The `question` of `readline` drops lines that arrive before they are asked for, so it gets them as from a keyboard. */
  lineByLine = false;
  wasAsked = false;
  private emptyPrompts = 0;

  constructor(private readonly path: string) {}

  prepare(text: string): void {
    this.text = text;
    this.position = this.emptyPrompts = 0;
    this.wasAsked = this.lineByLine = false;
  }

  /** Whatever still listens hears no more. */
  disconnect(): void {
    const { opened } = this;
    this.stream = this.opened = undefined;
    try {
      if (opened !== undefined) closeSync(opened);
    } catch {
      // The submission closed it.
    }
  }

  /** What stands in for /dev/stdin. */
  get file(): string {
    this.wasAsked = true;
    if (this.onDisk !== this.text) writeFileSync(this.path, (this.onDisk = this.text));
    return this.path;
  }

  /** What stands in for descriptor 0. */
  get descriptor(): number {
    return (this.opened ??= openSync(this.file, "r"));
  }

  /** A line without its end, or null when there is none left. */
  prompt(): string | null {
    this.wasAsked = true;
    if (this.text === "" && ++this.emptyPrompts > MAX_EMPTY_PROMPTS)
      throw new world.Error("prompt() has no input to read");
    return this.take(true)?.replace(/\r?\n$/, "") ?? null;
  }

  get stdin(): Readable {
    this.wasAsked = true;
    if (this.stream) return this.stream;
    const { Readable } = requireBuiltin("node:stream") as typeof import("node:stream");
    const deliver = (): void => {
      if (stream !== this.stream) return;
      const text = this.take(this.lineByLine);
      const lacksEnd = this.lineByLine && !text?.endsWith("\n");
      stream.push(text === undefined ? null : Buffer.from(lacksEnd ? `${text}\n` : text));
    };
    const stream: Readable = new Readable({ read: () => void setImmediate(deliver) });
    return (this.stream = Object.assign(stream, { fd: 0 }));
  }

  private take(oneLine: boolean): string | undefined {
    if (this.position >= this.text.length) return undefined;
    const start = this.position;
    this.position = (oneLine && this.text.indexOf("\n", start) + 1) || this.text.length;
    return this.text.slice(start, this.position);
  }
}
