import { RAISED_BY_NOTATION } from "../../model/outcome.ts";
import { builtins } from "./runtime/builtins.ts";
import { containers } from "./runtime/containers.ts";
import { format } from "./runtime/format.ts";
import { members } from "./runtime/members.ts";
import { operators } from "./runtime/operators.ts";
import { repr, str } from "./runtime/text.ts";
import { equal, isPythonError, iterate, truthy } from "./runtime/values.ts";

export type PythonHelpers = Readonly<Record<string, (...values: unknown[]) => unknown>>;

/**
 * The `$py` object that translated Python calls. Every container and every error that it hands out belongs to
 * `realm`, the submission's global object.
 */
export function pythonHelpers(realm: typeof globalThis): PythonHelpers {
  const made = containers(realm);
  const write = (text: string): void =>
    text.endsWith("\n") ? realm.console.log(text.slice(0, -1)) : void realm.process.stdout.write(text);
  const helpers = {
    equal,
    format,
    iterate,
    repr,
    str,
    truthy,
    ...made,
    ...operators(made),
    ...members(made),
    ...builtins(made, write),
  };
  const { Error, TypeError } = realm;
  const inRealm =
    (helper: (...values: never[]) => unknown) =>
    (...values: unknown[]): unknown => {
      try {
        return helper(...(values as never[]));
      } catch (error) {
        if (!isPythonError(error)) throw error;
        const raised =
          error.name === "TypeError"
            ? new TypeError(error.message)
            : Object.assign(new Error(error.message), { name: error.name });
        throw Object.defineProperty(raised, "code", { value: RAISED_BY_NOTATION });
      }
    };
  return Object.freeze(Object.fromEntries(Object.entries(helpers).map(([name, helper]) => [name, inRealm(helper)])));
}

/** What a child calls when it loads this module as a bundle. */
export default pythonHelpers;
