import type { Node } from "@oxc-project/types";
import { insertAt, type Edit } from "../edits.ts";
import type { ParsedModule } from "../module.ts";
import { codeIn } from "../mutants/mutants.ts";
import { operatorStart } from "../mutants/operators.ts";
import { prelude } from "./prelude.ts";

/** Makes the module add and multiply fractions in the opposite order, in loops too. */
export function withOtherOrder(module: ParsedModule): Edit[] {
  const edits = codeIn(module).flatMap(([node]): Edit[] => {
    if (node.type !== "BinaryExpression" && node.type !== "AssignmentExpression") return [];
    const [sign] = /^[-+*/](?==?$)/.exec(node.operator) ?? [];
    if (!sign || (node.type === "AssignmentExpression" && !canRepeat(node.left))) return [];
    const start = operatorStart(node, module.text);
    const target = node.type === "AssignmentExpression" && module.text.slice(node.left.start, node.left.end);
    const middle = {
      start,
      end: start + node.operator.length,
      text: `${target ? `= $calculate(${target}` : ""}, "${sign}",`,
    };
    return [...(target ? [] : [insertAt(node.start, " $calculate(")]), middle, insertAt(node.end, ")")];
  });
  return edits.length > 0 ? [prelude(module, `var $calculate = (${calculator})()`), ...edits] : [];
}

function canRepeat(node: Node): boolean {
  if (node.type === "MemberExpression") return canRepeat(node.object) && canRepeat(node.property);
  return /^(Identifier|PrivateIdentifier|ThisExpression|Literal)$/.test(node.type);
}

/** Runs inside the variant. It remembers what each result was made of, and works that out again from the other end. */
function calculator(): (a: number, sign: string, b: number) => number {
  type Part = [value: number, isInverse: boolean];
  const [sums, products] = [new Map<number, Part[]>(), new Map<number, Part[]>()];
  const apply = (a: number, sign: string, b: number): number =>
    sign === "+" ? a + b : sign === "-" ? a - b : sign === "*" ? a * b : a / b;
  return (a, sign, b) => {
    const plain = apply(a, sign, b);
    const isSum = sign === "+" || sign === "-";
    if (typeof a !== "number" || typeof b !== "number" || !Number.isFinite(plain)) return plain;
    if (isSum && Number.isInteger(a) && Number.isInteger(b)) return plain;
    const known = isSum ? sums : products;
    const take = (value: number, isInverse: boolean): Part[] => {
      const parts = known.get(value) ?? [[value, false]];
      known.delete(value);
      return parts.map(([part, own]) => [part, own !== isInverse]);
    };
    const parts = [...take(a, false), ...take(b, sign === "-" || sign === "/")];
    // Whole numbers that give an exact result leave no room for another.
    const isExact = parts.every(([part]) => Number.isInteger(part)) && Number.isInteger(plain * 1024);
    const first = parts.findLastIndex(([, isInverse]) => !isInverse);
    const again = parts.reduceRight(
      (result, [part, isInverse], index) =>
        index === first ? result : apply(result, (isSum ? "+-" : "*/").charAt(Number(isInverse)), part),
      parts[first]?.[0] ?? NaN,
    );
    const result = isExact || !Number.isFinite(again) ? plain : again;
    // The same number in a later step is no longer this result.
    if (known.size === 0) void Promise.resolve().then(() => known.clear());
    if (parts.length < 50 && known.size < 1000) known.set(result, parts);
    return result;
  };
}
