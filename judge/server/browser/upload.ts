import { decodeText } from "../../base/encoding.ts";
import { size } from "../../messages/units.ts";
import { without, type Files } from "./files.ts";
import { page, words } from "./page.ts";

/** Gives all of them, or else a sentence that says why not. */
export async function readUpload(chosen: File[]): Promise<Files | string> {
  const { bytes, files, extensions } = page.accepted;
  const stranger = chosen.find(({ name }) => !extensions.some((extension) => name.toLowerCase().endsWith(extension)));
  if (stranger) return words.draft.noCode(stranger.name);
  if (chosen.length > files || chosen.reduce((sum, file) => sum + file.size, 0) > bytes)
    return words.draft.tooLarge(size(bytes), files);
  const read: [string, string][] = [];
  for (const file of chosen) {
    const content = await file.arrayBuffer().catch(() => undefined);
    if (!content) return words.draft.unreadable(file.name);
    const text = decodeText(new Uint8Array(content) as Buffer);
    // Such as a video, which can end in .ts too.
    if (text.includes("\0")) return words.draft.noCode(file.name);
    read.push([file.name, text]);
  }
  return Object.fromEntries(read);
}

function kindOf(name: string): "data" | "test" | "code" {
  return /\.json$/i.test(name) ? "data" : new RegExp(page.accepted.testName).test(name) ? "test" : "code";
}

/**
 * An upload that shares a name with the draft is an update of it. Otherwise it is another solution, and takes the
 * place of the draft's code: left beside it, the old code might be what gets graded. Tests go the same way.
 */
export function withUpload(draft: Files, upload: Files): Files {
  const isReplaced = (kind: string): boolean => {
    const names = Object.keys(upload).filter((name) => kindOf(name) === kind);
    return kind !== "data" && names.length > 0 && !names.some((name) => Object.hasOwn(draft, name));
  };
  const merged = { ...without(draft, (name) => isReplaced(kindOf(name))), ...upload };
  return { ...without(merged, (name) => kindOf(name) !== "code"), ...merged };
}
