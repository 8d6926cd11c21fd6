import { clip, harmless } from "../../base/text.ts";

const MAX_LENGTH = 80;
const MAX_LISTED = 5;

/** A user's text, fit for a line in the terminal. */
export function quoted(text: string): string {
  return `"${harmless(clip(text, MAX_LENGTH).replace(/\s+/g, " "))}"`;
}

export function quotedList(texts: string[]): string {
  return [...texts.slice(0, MAX_LISTED).map(quoted), ...(texts.length > MAX_LISTED ? ["…"] : [])].join(", ");
}
