import type { AnyNode } from "acorn";
import type { Sources } from "../../base/sources.ts";
import { readDeclared } from "../declarations.ts";
import type { ParsedModule } from "../module.ts";
import { codeIn } from "../mutants/mutants.ts";
import { walk } from "../tree.ts";

/** The numbers and texts where a bug is likely to show. */
export interface Landmarks {
  numbers: number[];
  texts: string[];
}

const MAX_LANDMARKS = 40;

export function landmarksIn(modules: readonly ParsedModule[]): Landmarks {
  return among(modules.flatMap((module) => codeIn(module).map(([node]) => node.type === "Literal" && node.value)));
}

/** Those of one declaration and of all that it uses, apart from what it throws. */
export function landmarksFor(name: string, sources: Sources): Landmarks {
  const { byName } = readDeclared(sources);
  const literals: unknown[] = [];
  const reached = new Set([name]);
  for (const each of reached)
    for (const declaration of byName.get(each) ?? [])
      walk(declaration.node as AnyNode, (node) => {
        if (node.type === "Identifier") reached.add(node.name);
        if (node.type === "Literal") literals.push(node.value);
        if (
          node.type === "Property" &&
          !node.computed &&
          node.key.type === "Identifier" &&
          node.value.type === "Literal"
        )
          literals.push(node.key.name);
        return node.type !== "ThrowStatement";
      });
  return among(literals);
}

function among(literals: readonly unknown[]): Landmarks {
  const distinct = [...new Set(literals)];
  return {
    numbers: distinct.filter((value) => typeof value === "number").slice(0, MAX_LANDMARKS),
    texts: distinct
      .filter((value): value is string => typeof value === "string" && value.length <= 20)
      .slice(0, MAX_LANDMARKS),
  };
}

/** The constants, their multiples, also those next to `near`, and the neighbours of all these; the likeliest first. */
export function numbersAround(near: number, { numbers }: Landmarks): number[] {
  const divisors = numbers.filter((constant) => constant > 1);
  const multiples = divisors.flatMap((divisor) =>
    [0, 1, -1, 2].map((step) => (Math.floor(near / divisor) + step) * divisor),
  );
  const marks = [
    ...numbers,
    ...multiples,
    ...divisors.flatMap((divisor) => [2 * divisor, 3 * divisor]),
    near,
    1,
    3,
    10,
  ];
  const all = [
    ...marks,
    ...marks.flatMap((mark) => [mark - 1, mark + 1]),
    2 * near,
    ...[near, 1, ...numbers].map((mark) => -mark),
  ];
  return [...new Set(all.map((number) => number + 0))].filter(Number.isFinite);
}
