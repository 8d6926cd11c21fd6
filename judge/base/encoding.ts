import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

/** Reads text as editors save it, with any line ends. Gives LF line ends. */
export function decodeText(bytes: Buffer): string {
  return decodeAsSaved(bytes).replace(/\r\n?/g, "\n");
}

/** With its own line ends, but without a byte order mark. */
export function decodeAsSaved(bytes: Buffer): string {
  return legacyHookDecode(bytes, encodingOf(bytes));
}

export function isMarked(bytes: Buffer): boolean {
  return getBOMEncoding(bytes) !== null;
}

/** Without a mark, UTF-16 is known by the zero half of its first character, as the YAML standard has it. */
export function encodingOf(bytes: Buffer): Encoding {
  const zero = bytes.length % 2 === 0 && bytes[0] !== bytes[1] ? bytes.subarray(0, 2).indexOf(0) : -1;
  return (
    getBOMEncoding(bytes) ?? (["utf-16be", "utf-16le"] as const)[zero] ?? (isUtf8(bytes) ? "utf-8" : "windows-1252")
  );
}
