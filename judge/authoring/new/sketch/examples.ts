import type { AnyNode } from "acorn";
import { modulesOf } from "../../../source/module.ts";
import { nameOf } from "../../../source/scope.ts";
import { holds, walk } from "../../../source/tree.ts";
import { itemsOf, type Value } from "../../../values/value.ts";
import type { Rehearsal } from "../solution/rehearsal.ts";
import type { Solution } from "../solution/solution.ts";
import { readBy, textOf, treeOf } from "../tests/code.ts";

const NEEDS_CONTEXT = /^(Super|PrivateIdentifier|MetaProperty|(This|Yield|Await)Expression)$/;
const MAX_CALLS = 400;
const ARGUMENTS_MS = 500;

/** The arguments of known calls, by the name of the function, the class or the method. */
export type Examples = Map<string, Value[][]>;

/** The calls that a solution shows itself: in its comments, and in statements at its top level. */
export function examplesIn({ reference }: Solution): string[] {
  const [{ comments = [], tree = undefined, text = "" } = {}] = modulesOf(reference);
  const lines = comments.flatMap(({ value }) => value.split("\n"));
  return [
    ...lines.map((line) => line.replace(/^[\s*>]*(@example\s*)?/, "").replace(/\)\s*(=>|->|→|➞|#|\p{L}).*$/u, ")")),
    ...(tree?.body ?? []).filter(({ type }) => type === "ExpressionStatement").map((node) => textOf(text, node)),
  ];
}

/** Only calls whose arguments are written out count. */
export async function readExamples(codes: readonly string[], rehearsal: Rehearsal): Promise<Examples> {
  const calls = new Map<string, { name: string; list: string }>();
  for (const code of codes)
    walk(treeOf(code), (node: AnyNode) => {
      if (node.type !== "CallExpression" && node.type !== "NewExpression") return;
      const name = nameOf(node.callee);
      const list = `[${node.arguments.map((given) => textOf(code, given)).join(", ")}]`;
      const isData = readBy(list).every((read) => read in globalThis && !rehearsal.solution.names.includes(read));
      const standsAlone = !node.arguments.some((given) => holds(given, ({ type }) => NEEDS_CONTEXT.test(type)));
      if (name !== undefined && isData && standsAlone && calls.size < MAX_CALLS) calls.set(name + list, { name, list });
    });
  const outcomes = await rehearsal.outcomes(
    [...calls.values()].map(({ list }) => [list]),
    ARGUMENTS_MS,
  );
  const examples: Examples = new Map();
  for (const [index, { name }] of [...calls.values()].entries()) {
    const ending = outcomes[index]?.[0]?.ending;
    if (ending?.kind === "returned") examples.set(name, [...(examples.get(name) ?? []), itemsOf(ending.value)]);
  }
  return examples;
}
