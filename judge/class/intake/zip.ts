import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { JUNK, type Entry } from "./entry.ts";

/** Names are decoded and made safe here: yauzl would refuse a whole class for one odd name. */
const OPTIONS = { autoClose: false, decodeStrings: false, lazyEntries: true };
const UTF8_FLAG = 0x800;
const TYPE_MASK = 0o170000;
const TYPE_LINK = 0o120000;

/** Lists a zip, given as a path or as bytes. Its entries can be read until `close`. */
export async function listZip(
  source: string | Buffer,
  maxEntries: number,
): Promise<{ entries: Entry[]; close: () => void }> {
  const zip = await (typeof source === "string"
    ? yauzl.openPromise(source, OPTIONS)
    : yauzl.fromBufferPromise(source, OPTIONS));
  const entries: Entry[] = [];
  const folders = new Set<string>();
  try {
    if (zip.entryCount > maxEntries) throw new Error(`it holds more than ${maxEntries} files`);
    for await (const item of zip.eachEntry()) {
      const name = decodeName(item);
      const parts = name.split("/").filter((part) => !/^\.{0,2}$/.test(part));
      const junk = parts.findIndex((part) => JUNK.test(part));
      const path = junk < 0 ? parts : parts.slice(0, junk);
      if (path.length === 0) continue;
      if (junk < 0 && !name.endsWith("/")) entries.push(fileEntry(zip, item, path));
      else if (folders.size < folders.add(path.join("/")).size) entries.push({ path });
    }
  } catch (error) {
    zip.close();
    throw error;
  }
  return { entries, close: () => zip.close() };
}

/** macOS writes UTF-8 without saying so. Otherwise a name without the flag is CP437. */
function decodeName({ generalPurposeBitFlag, fileNameRaw, extraFields }: yauzl.Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

function fileEntry(zip: yauzl.ZipFile, item: yauzl.Entry, path: string[]): Entry {
  if (((item.externalFileAttributes >>> 16) & TYPE_MASK) === TYPE_LINK) {
    return { path, obstacle: "links are not followed" };
  }
  const read = async (limit: number): Promise<Buffer | undefined> => {
    if (item.isEncrypted()) throw new Error("it is protected by a password");
    // yauzl fails as soon as an entry gives more than the size that it states.
    if (item.uncompressedSize > limit || item.compressedSize > 2 * limit + 1024) return undefined;
    const stream = await zip.openReadStreamPromise(item);
    const chunks: Buffer[] = [];
    await new Promise((resolve, reject) => {
      stream.on("data", (chunk: Buffer) => chunks.push(chunk));
      stream.on("end", resolve).on("error", reject);
    });
    const bytes = Buffer.concat(chunks);
    if (crc32(bytes) !== item.crc32) throw new Error("it is damaged");
    return bytes;
  };
  return { path, read };
}
