import { parse, type Program } from "acorn";
import { requireDependency } from "../../base/installation.ts";
import { messageOf } from "../../base/problem.ts";
import { mayHaveTypeArguments } from "../../source/tree.ts";
import { NotationError } from "../notation.ts";

/** Planning a step asks several times for the trees of its code and of its value. Nobody may change them. */
let latest: { javascript: string; program: Program }[] = [];

export function parseSnippet(javascript: string): Program {
  const known = latest.find((parsed) => parsed.javascript === javascript);
  if (known) return known.program;
  const program = read(javascript);
  latest = [{ javascript, program }, ...latest.slice(0, 1)];
  return program;
}

/** As a module. What only a loose script may hold, such as a variable named `package`, is read as one. */
function read(javascript: string): Program {
  const options = { ecmaVersion: "latest", allowAwaitOutsideFunction: true, preserveParens: true } as const;
  try {
    return parse(javascript, { ...options, sourceType: "module" });
  } catch (error) {
    try {
      return parse(javascript, options);
    } catch {
      throw new NotationError(messageOf(error).replace(/ \(\d+:\d+\)$/, ""));
    }
  }
}

/** Turns statements from a spec into JavaScript. Most have no types, and skip the native transformer. */
export function stripTypes(typescript: string): string {
  try {
    if (!mayHaveTypeArguments(parseSnippet(typescript))) return typescript;
  } catch {
    // Either it has types, or the transformer names the mistake.
  }
  const { transformSync } = requireDependency("oxc-transform") as typeof import("oxc-transform");
  const { code, errors } = transformSync("step.ts", typescript, {
    sourceType: "module",
    typescript: { onlyRemoveTypeImports: true },
  });
  if (errors[0]) throw new NotationError(errors[0].message);
  return code.replace(/^export \{\};$/m, "").trimEnd();
}
