import { builtin, nodeBuiltin } from "globals/globals.json";

/** From a list, and not from `globalThis`, so that a plan is the same on every version of Node. */
export function isGlobal(name: string): boolean {
  return Object.hasOwn(nodeBuiltin, name) || isLanguageGlobal(name);
}

export function isLanguageGlobal(name: string): boolean {
  return Object.hasOwn(builtin, name);
}
