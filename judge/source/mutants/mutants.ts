import type { Node } from "oxc-parser";
import { requireDependency } from "../../base/installation.ts";
import { CODE_EXTENSIONS, type Sources } from "../../base/sources.ts";
import { Positions } from "../../base/positions.ts";
import { applyEdits } from "../edits.ts";
import { changesOf } from "./operators.ts";

/** The reference with one small change. */
export interface Mutant {
  operator: string;
  /** A path in the reference's sources. */
  file: string;
  offset: number;
  line: number;
  column: number;
  /** The changed lines, before and after. */
  original: string;
  mutated: string;
  /** The whole text of the changed file. */
  source(): string;
}

export interface ParsedModule {
  file: string;
  source: string;
  program: Node & { type: "Program" };
}

/** Keys under which nothing runs, or where a change would only break loading. */
const INERT =
  /^(type(Annotation|Parameters|Arguments)|returnType|superTypeArguments|implements|source|attributes|specifiers)$/;
const DECLARES_TYPES = /^TS(TypeAlias|Interface|ImportEquals)Declaration$|^TSDeclareFunction$/;

export function parseModules({ files }: Sources): ParsedModule[] {
  const { parseSync } = requireDependency("oxc-parser") as typeof import("oxc-parser");
  const modules = Object.entries(files).filter(([file]) => CODE_EXTENSIONS.some((ending) => file.endsWith(ending)));
  return modules.map(([file, source]) => {
    const { program } = parseSync(file, source, { lang: file.endsWith("js") ? "js" : "ts", preserveParens: true });
    return { file, source, program };
  });
}

/** Every node that is code to run, with its parent. */
export function codeIn(root: Node): [Node, Node | undefined][] {
  const found: [Node, Node | undefined][] = [[root, undefined]];
  for (const [node] of found) {
    if (node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "require") continue;
    for (const [key, value] of Object.entries(node)) {
      if (INERT.test(key) || (key === "key" && !("computed" in node && node.computed))) continue;
      for (const part of [value].flat() as (Node | null)[])
        if (part?.type && !DECLARES_TYPES.test(part.type) && !("directive" in part && part.directive))
          found.push([part, node]);
    }
  }
  return found;
}

export function mutantsOf(modules: readonly ParsedModule[]): Mutant[] {
  return modules.flatMap(({ file, source, program }) => {
    const positions = new Positions(file, source);
    const seen = new Set<string>();
    const mutants = codeIn(program).flatMap(([node, parent]) =>
      changesOf(node, parent, source).flatMap(({ operator, start, end, text }): Mutant[] => {
        const key = `${start} ${end} ${text}`;
        if (seen.has(key) || source.slice(start, end) === text) return [];
        seen.add(key);
        const { line, column } = positions.place(start);
        const before = source.slice(start - column + 1, start);
        const after = positions.lineText(positions.place(end).line).slice(positions.place(end).column - 1);
        const shown = (middle: string): string => (before + middle + after).trim().replace(/\s*\n\s*/g, " ");
        const [original, mutated] = [shown(source.slice(start, end)), shown(text)];
        const whole = (): string => applyEdits(source, [{ start, end, text }]);
        return [{ operator, file, offset: start, line, column, original, mutated, source: whole }];
      }),
    );
    return mutants.sort((a, b) => a.offset - b.offset);
  });
}
