import { sep } from "node:path";
import { types } from "node:util";
import type { Frame, Thrown } from "../model/outcome.ts";
import { classNames, errorFields } from "../values/classes.ts";
import { encode } from "../values/encode.ts";
import { showInline } from "../values/print.ts";

const MAX_MESSAGE_LENGTH = 64 * 1024;
const MAX_FRAMES = 10;
/** Of a step, or of the loader. The tracer's frames lie on top, so they tell nothing. */
const OWN_FRAME = /[ (](step|assay):\d+:\d+\)?(\n {4}at .*[ (](step|assay|node:[\w/]+):\d+:\d+\)?)*$/;
/** How V8 quotes the `(0, f)` with which a step calls a function without a `this`. */
const plainCall = (): RegExp => /\(0 , ([\p{ID_Continue}$]+)\)(?=.*\bis not )/gu;

/** Describes whatever was thrown: an error, an object with a name and a message, or any other value. */
export function describeThrown(thrown: unknown, folder: string): Thrown {
  if (typeof thrown === "string") return { sort: "string", message: thrown.slice(0, MAX_MESSAGE_LENGTH), frames: [] };
  const text = (source: unknown, key: string, length = 200): string | undefined => {
    const value = read(source, key);
    return typeof value === "string" ? value.slice(0, length) : undefined;
  };
  const stack = text(thrown, "stack", Infinity) ?? "";
  const isObject = Object(thrown) === thrown;
  return {
    sort: isError(thrown) ? undefined : isObject ? "object" : thrown ? "truthy" : "falsy",
    name: text(thrown, "name"),
    className: isObject ? text(read(thrown, "constructor"), "name") : undefined,
    ...(isError(thrown) && carried(thrown as Error)),
    message:
      text(thrown, "message", MAX_MESSAGE_LENGTH)?.replace(plainCall(), "$1") ?? showInline(encode(thrown), 1000),
    code: text(thrown, "code"),
    frames: framesOf(stack, folder + sep),
    isShallow: OWN_FRAME.test(stack.slice(-2000)) || undefined,
  };
}

function carried(error: Error): Pick<Thrown, "classes" | "fields"> {
  try {
    const fields = Object.fromEntries(errorFields(error).map((key) => [key, read(error, key)]));
    return { classes: classNames(error), fields: Object.keys(fields).length > 0 ? encode(fields) : undefined };
  } catch {
    return {};
  }
}

/** Also one made the old way, from `Error.prototype`, which belongs to the submission's realm. */
function isError(thrown: unknown): boolean {
  let prototype = thrown;
  for (let depth = 0; depth < 100 && Object(prototype) === prototype && !types.isProxy(prototype); depth++) {
    if (types.isNativeError(prototype) || (depth > 0 && read(read(prototype, "constructor"), "name") === "Error"))
      return true;
    prototype = Object.getPrototypeOf(prototype);
  }
  return false;
}

function read(source: unknown, key: string): unknown {
  try {
    return Reflect.get(Object(source), key);
  } catch {
    return undefined;
  }
}

function framesOf(stack: string, prefix: string): Frame[] {
  const frames: Frame[] = [];
  for (const row of stack.slice(-20_000).split("\n")) {
    const start = row.indexOf(prefix);
    const position = start < 0 || !row.startsWith("    at ") ? null : /:(\d{1,9}):(\d{1,9})\)?$/.exec(row);
    const [line, column] = [Number(position?.[1]), Number(position?.[2])];
    if (!position || line < 1 || column < 1) continue;
    const name = row.slice("    at ".length, start).replace(/^async |\bObject\.|<anonymous>| ?(\[as .*\] )?\($/g, "");
    const file = row.slice(start + prefix.length, position.index).replaceAll(sep, "/");
    frames.push({ name: name.slice(0, 200), file, line, column });
  }
  return frames.slice(0, MAX_FRAMES);
}
