import { closeSync, constants, existsSync, openSync, realpathSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { digest } from "./cache.ts";

/** The flag of macOS and the BSDs for opening a file with a lock. */
const O_EXLOCK = 0x20;

/**
 * Claims a folder, which need not exist yet, and gives the function that frees it. Undefined if it is taken. The
 * system holds the claim, so it ends with this process, however that ends. It holds on one machine.
 */
export async function lockFolder(folder: string): Promise<(() => void) | undefined> {
  const name = `assay-${digest(realPathOf(resolve(folder))).slice(0, 32)}`;
  try {
    if (process.platform !== "linux" && process.platform !== "win32") {
      const file = openSync(join(tmpdir(), `${name}.lock`), constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK);
      return () => closeSync(file);
    }
    const server = createServer((socket) => socket.destroy()).unref();
    const address = process.platform === "linux" ? `\0${name}` : `\\\\.\\pipe\\${name}`;
    await new Promise<void>((listening, reject) => server.on("error", reject).listen(address, listening));
    return () => void server.close();
  } catch (error) {
    if (["EADDRINUSE", "EAGAIN"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

function realPathOf(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(realPathOf(dirname(path)), basename(path));
}
