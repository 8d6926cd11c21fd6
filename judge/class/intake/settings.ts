import { decodeText } from "../../base/encoding.ts";
import { MAX_SETTINGS_BYTES, MAX_SUBMISSION_FILES, SETTINGS } from "../../compile/submission.ts";
import { nameOf, type Entry } from "./entry.ts";
import { Unreadable } from "./files.ts";

/**
 * The tsconfig and package.json files that bear on the code in a folder, by their paths from there. Those of the
 * folders around it count as its own, the nearest last. Undefined when there are none.
 */
export async function settingsFor(folder: string[], entries: Entry[]): Promise<Record<string, string> | undefined> {
  const isOnTheWay = ({ path }: Entry): boolean => path.slice(0, -1).every((part, at) => part === (folder[at] ?? part));
  const found = entries.filter((entry) => SETTINGS.test(nameOf(entry)) && isOnTheWay(entry));
  const settings: [string, string][] = [];
  for (const entry of found.sort((a, b) => a.path.length - b.path.length).slice(0, MAX_SUBMISSION_FILES)) {
    const bytes = await entry
      .read?.(MAX_SETTINGS_BYTES)
      .catch((error: unknown) => Promise.reject(new Unreadable(entry, error)));
    if (bytes) settings.push([entry.path.slice(folder.length).join("/") || nameOf(entry), decodeText(bytes)]);
  }
  return settings.length > 0 ? Object.fromEntries(settings) : undefined;
}
