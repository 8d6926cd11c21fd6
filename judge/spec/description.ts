import { readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { unescape } from "node:querystring";
import { decodeText } from "../base/encoding.ts";
import { isFile, isFolder, namesIn } from "./disk.ts";

const PAGE = /^description(\.\w+)?\.(md|html)$/i;
const LINKED_MEDIA =
  /(?:\]\(<?|\b(?:src|href)=["']|\]: <?)((?:[^\n"'()<>:]|\([^\n"()<>:]{0,50}\)){1,300}?\.(?:png|jpe?g|gif|svg|webp|pdf|mp4))\b/gi;

export interface Description {
  /** The pages and the pictures that they link to, by path from the pages. */
  files: Record<string, string | Buffer>;
  /** Of all pages together. */
  text: string;
}

/** The folder of an exercise that was given by its folder or by its spec. */
export function folderOf(exercise: string): string {
  return isFolder(exercise) ? exercise : dirname(exercise);
}

/** A picture in a comment may well be the answer. */
function withoutComments(text: string): string {
  const [first = "", ...rest] = text.split("<!--");
  return first + rest.map((part) => part.slice(part.indexOf("-->") + 1)).join("");
}

/** Dodona keeps the pages in a folder of their own. */
export function readDescription(exercise: string): Description {
  const own = folderOf(exercise);
  const folder = isFolder(join(own, "description")) ? join(own, "description") : own;
  const pages = namesIn(folder)
    .filter((name) => PAGE.test(name) && isFile(join(folder, name)))
    .map((name) => [name, decodeText(readFileSync(join(folder, name)))] as const);
  const text = pages.map(([, page]) => page).join("\n");
  const media = Array.from(withoutComments(text).matchAll(LINKED_MEDIA), ([, path = ""]) => [path, unescape(path)])
    .flatMap((spellings) => spellings.map((path) => posix.normalize(path)))
    .filter((path) => !/^(\/|\.\.\/|files\/|samples\/)/.test(path) && isFile(join(folder, path)))
    .map((path) => [path, readFileSync(join(folder, path))] as const);
  return { files: Object.fromEntries<string | Buffer>([...pages, ...media]), text };
}
