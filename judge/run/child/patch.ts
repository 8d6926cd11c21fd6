import type { Program } from "../../compile/program.ts";
import { applyEdits } from "../../source/edits.ts";
import type { Tracing } from "../protocol.ts";

let latest: { key: string; original: Program; patched: Program } | undefined;

/** Jobs in a row with one patch share its compiled code. */
export function patched(original: Program, patch: Tracing["patch"]): Program {
  if (!patch) return original;
  const key = JSON.stringify(patch);
  if (latest?.key === key && latest.original === original) return latest.patched;
  const modules = Object.entries(original.modules).map(([path, module]) => {
    const edits = Object.hasOwn(patch, path) ? patch[path] : undefined;
    return [path, edits ? { ...module, code: applyEdits(module.code, edits) } : module] as const;
  });
  latest = { key, original, patched: { ...original, modules: Object.fromEntries(modules) } };
  return latest.patched;
}
