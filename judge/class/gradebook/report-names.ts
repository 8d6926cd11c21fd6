import { digest } from "../../base/cache.ts";
import { groupBy } from "../../base/group-by.ts";

const MAX_LENGTH = 50;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|(com|lpt)\d)$/;

/** A file name for each that is safe and unique on every file system, and that stays the same in the next run. */
export function fileNames(items: { name: string; key: string }[]): string[] {
  const slugs = items.map(({ name }) => {
    const words = name
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}\p{M}]+/gu);
    return Array.from(words?.join("-") ?? "")
      .slice(0, MAX_LENGTH)
      .join("");
  });
  // Some file systems fold case further than `toLowerCase` does.
  const namesakes = groupBy(slugs, (slug) => slug.toUpperCase());
  return slugs.map((slug, index) => {
    const isFree = slug !== "" && !RESERVED_ON_WINDOWS.test(slug) && namesakes.get(slug.toUpperCase())?.length === 1;
    return isFree ? slug : `${slug}_${digest(items[index]?.key ?? "").slice(0, 10)}`;
  });
}
