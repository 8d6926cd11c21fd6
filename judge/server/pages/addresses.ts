import { posix } from "node:path";
import type { Description } from "../../spec/description.ts";

/** Where an address in a description leads. Undefined for one that we neither serve nor link to. */
export type Resolve = (address: string) => { url: string; isOurs: boolean } | undefined;

/** Keeps an instructor's ids apart from those of the page. */
export const ID_PREFIX = "about-";

export function resolver({ files }: Description, mediaBase: string): Resolve {
  return (written) => {
    const address = written.trim();
    if (address.startsWith("#")) return { url: `#${ID_PREFIX}${address.slice(1)}`, isOurs: false };
    if (/^(https?:\/\/|mailto:|\/\/)/i.test(address))
      return { url: address.replace(/^\/\//, "https://"), isOurs: false };
    if (/^data:image\/(png|jpeg|gif|webp|svg\+xml)[;,]/i.test(address)) return { url: address, isOurs: true };
    const bare = address.replace(/[?#].*/, "");
    const path = [bare, decoded(bare), bare.replaceAll("%20", " ")]
      .map((each) => posix.normalize(each))
      .find((each) => Object.hasOwn(files, each) && typeof files[each] !== "string");
    if (path === undefined) return undefined;
    return { url: `${mediaBase}/${path.split("/").map(encodeURIComponent).join("/")}`, isOurs: true };
  };
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}
