import { sep } from "node:path";
import { Buffer, nextTick, world } from "./host.ts";
import type { Input } from "./input.ts";
import type { Output, Stream } from "./output.ts";

type Module = Record<string, unknown>;
type Replacement = (args: unknown[], original: (...args: unknown[]) => unknown) => unknown;

const STANDARD = new Map<unknown, Stream>([
  [1, "stdout"],
  ["/dev/stdout", "stdout"],
  [2, "stderr"],
  ["/dev/stderr", "stderr"],
]);

/** The replacement keeps the name and the extras, such as what `promisify` looks for. */
export function replace(module: object, name: string, replacement: Replacement): void {
  const original = Reflect.get(module, name) as (...args: unknown[]) => unknown;
  const replaced = (...args: unknown[]): unknown => replacement(args, original);
  Reflect.set(module, name, Object.defineProperties(replaced, Object.getOwnPropertyDescriptors(original)));
}

/** Connects the standard descriptors and devices to the case, and lets the modules seem to be on the disk. */
export function adaptFs(fs: Module, input: Input, output: Output, home: string): void {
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
  replace(fs, "readFileSync", (args, original) => {
    input.wasAsked ||= args[0] === 0 || args[0] === "/dev/stdin";
    return original(...args);
  });
  // A submission cannot make links, so a path in its folder is real as it is.
  replace(fs, "realpathSync", (args, original) =>
    String(args[0]).startsWith(home + sep) && /\.[cm]?[jt]s$|(assay|source)$/.test(String(args[0]))
      ? args[0]
      : original(...args),
  );
}

export function adaptFsPromises(promises: Module, input: Input, output: Output): void {
  for (const name of ["readFile", "open"]) {
    replace(promises, name, ([path, ...rest], original) =>
      original(path === "/dev/stdin" ? input.file : path, ...rest),
    );
  }
  for (const name of ["writeFile", "appendFile"]) {
    replace(promises, name, (args, original) => {
      const stream = STANDARD.get(args[0]);
      return stream ? world.Promise.resolve(output.write(stream, sliceOf(args))) : original(...args);
    });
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
