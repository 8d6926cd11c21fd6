import { basename, dirname } from "node:path";
import { Positions } from "../../../base/positions.ts";
import { InputError } from "../../../base/problem.ts";
import type { Sources } from "../../../base/sources.ts";
import { readDeclared } from "../../../source/declarations.ts";
import { languageOf, parseModule, type ParsedModule } from "../../../source/module.ts";
import { readSources } from "../../../spec/disk.ts";

/** An instructor's solution, as the reference of a new exercise. */
export interface Solution {
  /** As the user gave it. */
  file: string;
  reference: Sources;
  /** What it exports, or all that it declares if it exports nothing. */
  names: string[];
}

export function readSolution(file: string): Solution {
  const language = languageOf(file);
  if (language === undefined || language === "json")
    throw new InputError({ file, message: "a solution is a TypeScript or JavaScript file" });
  const { files } = readSources(dirname(file), basename(file));
  const { [basename(file)]: text = "", ...imported } = files;
  requireParsed(file, parseModule(basename(file), text));
  const entry = language === "typescript" ? "solution.ts" : "solution.js";
  const stray = Object.keys(imported).find((path) => /^(\.\.\/|(solution|support)\.[jt]s$)/.test(path));
  if (stray !== undefined) {
    const remedy = "Put that module beside the solution, under another name than solution or support.";
    throw new InputError({ file, message: `it imports ${stray}, which has no place in the exercise`, remedy });
  }
  const reference = { entry, files: { [entry]: text, ...imported } };
  const { offered, exported } = readDeclared(reference);
  return { file, reference, names: [...offered].filter((name) => exported.size === 0 || exported.has(name)) };
}

export function requireParsed(file: string, { text, problem }: ParsedModule): void {
  if (!problem) return;
  const place = new Positions(file, text).place(problem.offset ?? 0);
  throw new InputError({ ...place, message: `this does not parse: ${problem.text}` });
}
