// Stands in for `node:buffer` in the bundle, so that an upload is decoded by the same code as a file on disk.

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
