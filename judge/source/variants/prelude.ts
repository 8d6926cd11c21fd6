import { insertAt, type Edit } from "../edits.ts";
import type { ParsedModule } from "../module.ts";

/** Puts a statement first in the module, after its directives. */
export function prelude({ tree }: ParsedModule, statement: string): Edit {
  const first = tree.body.find((node) => !("directive" in node && node.directive));
  return insertAt(first?.start ?? 0, `;${statement};`);
}
