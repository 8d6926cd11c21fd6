import type { Node } from "@oxc-project/types";
import { Positions } from "../../base/positions.ts";
import { applyEdits } from "../edits.ts";
import type { ParsedModule } from "../module.ts";
import { keyName, pairsIn, typedTree } from "../typed.ts";
import { changesOf } from "./operators.ts";

/** A program with one small change. */
export interface Mutant {
  operator: string;
  /** A path in the program's sources. */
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

/** TypeScript's nodes that hold code. In all its others nothing runs. */
const RUNS =
  /^TS(As|Satisfies|NonNull|Instantiation)Expression$|^TS(TypeAssertion|ParameterProperty|Enum|Module|ExportAssignment)/;

/** Every node that is code to run, with its parent. Keys and the names of modules are left out. */
export function codeIn(module: ParsedModule): [Node, Node | undefined][] {
  return pairsIn(typedTree(module), (node, parent) => {
    if (node.type.startsWith("TS")) return RUNS.test(node.type);
    if (!parent) return true;
    if (parent.type === "CallExpression" && keyName(parent.callee) === "require") return false;
    if ("key" in parent && parent.key === node) return "computed" in parent && parent.computed;
    const isModuleName = "source" in parent && !("declaration" in parent && parent.declaration === node);
    return !isModuleName && !("directive" in node && node.directive);
  });
}

export function mutantsOf(modules: readonly ParsedModule[]): Mutant[] {
  return modules.flatMap((module) => {
    const { file, text: source } = module;
    const positions = new Positions(file, source);
    const seen = new Set<string>();
    const mutants = codeIn(module).flatMap(([node, parent]) =>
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
