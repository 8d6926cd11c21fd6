import type { Program } from "../compile/program.ts";
import type { Outcome, Thrown } from "../model/outcome.ts";
import { makesErrorAt } from "../source/errors.ts";
import { parseModule } from "../source/module.ts";

const RAISED_BY_THE_LANGUAGE = ["TypeError", "ReferenceError", "RangeError", "SyntaxError"];
const RAISED_BY_NODE = /^(E[A-Z]+|ERR_ACCESS_DENIED|MODULE_NOT_FOUND)$/;

/** Tells of an exception whether the program made it itself, which only its tree can say. */
export function markAccident({ ending }: Outcome, program: Program): void {
  if (ending.kind === "threw") ending.error.isAccident = isAccident(ending.error, program);
}

function isAccident({ name = "", className = "", code = "", frames: [top] }: Thrown, { modules }: Program): boolean {
  if (!RAISED_BY_NODE.test(code) && !(RAISED_BY_THE_LANGUAGE.includes(name) && name === className)) return false;
  const module = top && Object.hasOwn(modules, top.file) ? modules[top.file] : undefined;
  // A compiled module has one line of the judge's before its own.
  return !top || !module || !makesErrorAt(parseModule("compiled.js", module.code), { ...top, line: top.line + 1 });
}
