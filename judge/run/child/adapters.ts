import type { StatSyncOptions } from "node:fs";
import { sep } from "node:path";
import { READERS } from "../../model/code.ts";
import { Buffer, nextTick, openSync, world } from "./host.ts";
import type { Input } from "./input.ts";
import type { Output, Stream } from "./output.ts";
import type { Workdir } from "./workdir.ts";

type Module = Record<string, unknown>;
type Replacement = (args: unknown[], original: (...args: unknown[]) => unknown) => unknown;

const bufferOf: (text: string) => Buffer = Buffer.from;
const RealmError = world.Error;
/** The most that a replacement puts between its caller and the original. */
const OWN_FRAMES = 5;
const STDIN = "/dev/stdin";
const STANDARD = new Map<unknown, Stream>([
  [1, "stdout"],
  ["/dev/stdout", "stdout"],
  [2, "stderr"],
  ["/dev/stderr", "stderr"],
]);

/** The replacement keeps the name and the extras, such as what `promisify` looks for. */
export function replace(module: object, name: string, replacement: Replacement): void {
  const original = Reflect.get(module, name) as (...args: unknown[]) => unknown;
  const { replaced } = {
    replaced(this: unknown, ...args: unknown[]): unknown {
      // An error keeps only the top of the stack, and the frames here must not push the submission's off it.
      const limit = RealmError.stackTraceLimit;
      Reflect.set(RealmError, "stackTraceLimit", limit + OWN_FRAMES);
      try {
        return replacement(args, (...passed) => Reflect.apply(original, this, passed));
      } finally {
        Reflect.set(RealmError, "stackTraceLimit", limit);
      }
    },
  };
  Reflect.set(module, name, Object.defineProperties(replaced, Object.getOwnPropertyDescriptors(original)));
}

/** Connects the standard descriptors and devices to the case, and lets the modules seem to be on the disk. */
export function adaptFs(fs: Module, input: Input, output: Output, workdir: Workdir, home: string): void {
  for (const name of ["writeSync", "writeFileSync", "appendFileSync", "write", "writeFile", "appendFile"]) {
    replace(fs, name, (args, original) => {
      const stream = STANDARD.get(args[0]);
      if (!stream) return original(...args);
      const data = sliceOf(args);
      output.write(stream, data);
      const callback = args.at(-1);
      if (typeof callback === "function") nextTick(() => callback(null, Buffer.byteLength(data), data));
      return name === "writeSync" ? Buffer.byteLength(data) : undefined;
    });
  }
  replace(fs, "createWriteStream", (args, original) => {
    const stream = STANDARD.get(args[0]) ?? STANDARD.get((args[1] as { fd?: unknown } | undefined)?.fd);
    return stream ? output.stream(stream) : original(...args);
  });
  for (const name of ["readFile", "readSync", "read", "fstatSync", "fstat", "openSync", "open"])
    replace(fs, name, ([source, ...rest], original) => original(redirected(source, input), ...rest));
  // Closing the real one would hand its number to the next file.
  for (const name of ["closeSync", "close"])
    replace(fs, name, ([fd, ...rest], original) => original(fd === 0 ? openSync(input.file, "r") : fd, ...rest));
  // For code that only reads, the files are not on the disk until one of these needs them.
  const readers: Record<(typeof READERS)[number], Replacement> = {
    readFileSync: ([source, options], original) => {
      const content = fromMemory(workdir, source, options);
      if (content !== undefined) return content;
      workdir.fill();
      // A flag such as "a+" makes the file, and "w+" empties it.
      if (((options as { flag?: unknown } | undefined)?.flag ?? "r") !== "r") workdir.mayHaveChanged = true;
      return original(redirected(source, input), options);
    },
    existsSync: ([path], original) => (workdir.fill(), path === STDIN || unlessDenied(() => original(path), false)),
    readdirSync: (args, original) => (workdir.fill(), original(...args)),
  };
  for (const name of READERS) replace(fs, name, readers[name]);
  for (const name of ["statSync", "lstatSync"]) {
    replace(fs, name, ([path, options], original) => {
      const stat = (): unknown => original(redirected(path, input), options);
      return (options as StatSyncOptions | undefined)?.throwIfNoEntry === false
        ? unlessDenied(stat, undefined)
        : stat();
    });
  }
  // A submission cannot make links, so a path in its folder is real as it is.
  replace(fs, "realpathSync", (args, original) =>
    String(args[0]).startsWith(home + sep) && /\.[cm]?[jt]s$|(assay|source)$/.test(String(args[0]))
      ? args[0]
      : original(...args),
  );
}

export function adaptFsPromises(promises: Module, input: Input, output: Output): void {
  for (const name of ["readFile", "open"]) {
    replace(promises, name, ([path, ...rest], original) => original(path === STDIN ? input.file : path, ...rest));
  }
  for (const name of ["writeFile", "appendFile"]) {
    replace(promises, name, (args, original) => {
      const stream = STANDARD.get(args[0]);
      return stream ? world.Promise.resolve(output.write(stream, sliceOf(args))) : original(...args);
    });
  }
}

/** Lets the first question switch to input as from a keyboard. */
export function adaptReadline(readline: Module, input: Input): void {
  replace((readline["Interface"] as { prototype: object }).prototype, "question", (args, original) => {
    input.lineByLine = true;
    return original(...args);
  });
}

/** What `readFileSync` would give, if that is known without the disk. */
function fromMemory(workdir: Workdir, path: unknown, options: unknown): string | Buffer | undefined {
  const text = workdir.textOf(path);
  if (text === undefined) return undefined;
  if (options === undefined) return bufferOf(text);
  const isSole = Object(options) === options && Object.keys(options as object).join() === "encoding";
  const encoding = isSole ? (options as { encoding: unknown }).encoding : options;
  return encoding === "utf8" || encoding === "utf-8" ? text : undefined;
}

function redirected(source: unknown, input: Input): unknown {
  return source === 0 ? input.descriptor : source === STDIN ? input.file : source;
}

/** To a submission, nothing exists outside its folder. */
function unlessDenied(look: () => unknown, absent: unknown): unknown {
  try {
    return look();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_ACCESS_DENIED") return absent;
    throw error;
  }
}

function sliceOf([, data, offset, length]: unknown[]): string | Uint8Array {
  if (typeof data === "string") return data;
  if (!ArrayBuffer.isView(data)) throw new world.TypeError('The "data" argument must be a string or a Buffer');
  const start = typeof offset === "number" ? offset : 0;
  return Buffer.from(
    data.buffer,
    data.byteOffset + start,
    typeof length === "number" ? length : data.byteLength - start,
  );
}
