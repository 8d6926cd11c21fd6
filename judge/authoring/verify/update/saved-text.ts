import { decodeText } from "../../../base/text.ts";

interface Encoding {
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

const named = (name: BufferEncoding): Encoding => ({
  decode: (bytes) => bytes.toString(name),
  encode: (text) => Buffer.from(text, name),
});

const decodeWestern = (bytes: Buffer): string => new TextDecoder("windows-1252").decode(bytes, { stream: true });
const WESTERN = decodeWestern(Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)));

const ENCODINGS: Encoding[] = [
  named("utf8"),
  named("utf16le"),
  {
    decode: (bytes) => (bytes.length % 2 === 0 ? Buffer.from(bytes).swap16().toString("utf16le") : ""),
    encode: (text) => Buffer.from(text, "utf16le").swap16(),
  },
  { decode: decodeWestern, encode: (text) => Buffer.from(Array.from(text, (letter) => WESTERN.indexOf(letter))) },
];

/** Lines and columns count from 1, and the end is the first place that stays. */
export interface Replacement {
  from: { line: number; column: number };
  to: { line: number; column: number };
  /** With LF line ends. */
  text: string;
}

/** A file as it was saved. Whatever is not replaced keeps its bytes. */
export class SavedText {
  private readonly encoding: Encoding;
  private readonly raw: string;
  private readonly lineStarts: number[];

  constructor(bytes: Buffer) {
    const text = decodeText(bytes);
    const gives = ({ decode }: Encoding): boolean =>
      decode(bytes)
        .replace(/^\uFEFF/, "")
        .replace(/\r\n?/g, "\n") === text;
    this.encoding = ENCODINGS.find(gives) ?? named("utf8");
    this.raw = this.encoding.decode(bytes);
    const ends = Array.from(this.raw.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length);
    this.lineStarts = [this.raw.startsWith("\uFEFF") ? 1 : 0, ...ends];
  }

  canHold(text: string): boolean {
    return this.encoding.decode(this.encoding.encode(text)) === text;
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
    return this.encoding.encode(result + this.raw.slice(position));
  }
}
