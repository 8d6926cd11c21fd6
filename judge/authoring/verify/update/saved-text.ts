import { windows1252fromString } from "@exodus/bytes/single-byte.js";
import { utf16fromStringLoose } from "@exodus/bytes/utf16.js";
import { decodeAsSaved, encodingOf, isMarked, type Encoding } from "../../../base/encoding.ts";

const ENCODERS: Record<Encoding, (text: string) => Uint8Array> = {
  "utf-8": (text) => Buffer.from(text),
  "utf-16le": (text) => utf16fromStringLoose(text, "uint8-le"),
  "utf-16be": (text) => utf16fromStringLoose(text, "uint8-be"),
  "windows-1252": windows1252fromString,
};

/** Lines and columns count from 1, and the end is the first place that stays. */
export interface Replacement {
  from: { line: number; column: number };
  to: { line: number; column: number };
  /** With LF line ends. */
  text: string;
}

/** A file as it was saved. Whatever is not replaced keeps its bytes. */
export class SavedText {
  private readonly encode: (text: string) => Uint8Array;
  private readonly raw: string;
  private readonly lineStarts: number[];

  constructor(bytes: Buffer) {
    this.encode = ENCODERS[encodingOf(bytes)];
    this.raw = (isMarked(bytes) ? "\uFEFF" : "") + decodeAsSaved(bytes);
    const ends = Array.from(this.raw.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length);
    this.lineStarts = [this.raw.startsWith("\uFEFF") ? 1 : 0, ...ends];
  }

  canHold(text: string): boolean {
    try {
      this.encode(text);
      return true;
    } catch {
      return false;
    }
  }

  /** The replacements are in the order of the file, and do not overlap. */
  with(replacements: readonly Replacement[]): Buffer {
    const offsetOf = ({ line, column }: Replacement["from"]): number =>
      (this.lineStarts[line - 1] ?? this.raw.length) + column - 1;
    let [result, position] = ["", 0];
    for (const { from, to, text } of replacements) {
      const start = this.lineStarts[from.line - 1] ?? 0;
      const lineEnd = /\r\n?$/.exec(this.raw.slice(Math.max(0, start - 2), start))?.[0] ?? "\n";
      result += this.raw.slice(position, offsetOf(from)) + text.replaceAll("\n", lineEnd);
      position = offsetOf(to);
    }
    return Buffer.from(this.encode(result + this.raw.slice(position)));
  }
}
