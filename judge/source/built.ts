import { posix } from "node:path";
import type { ParsedModule } from "./module.ts";
import { marksModule } from "./stub/recognise.ts";
import { pairsIn, typedTree } from "./typed.ts";

const BUILD_FOLDER = /(^|\/)(dist|build|out)\//;

/** The TypeScript file of which this one may be the compiler's output, going by their names. */
export function sourceOf(file: string, all: readonly string[]): string | undefined {
  const source = file.replace(/\.([cm]?)js$/, ".$1ts");
  if (source === file) return undefined;
  return all.find(
    (other) => other === source || (BUILD_FOLDER.test(file) && posix.basename(other) === posix.basename(source)),
  );
}

/** Whether it shows that a compiler wrote it. The output of an earlier version of the source may not. */
export function isOutputOf(output: ParsedModule, source: ParsedModule): boolean {
  return (
    BUILD_FOLDER.test(output.file) ||
    output.comments.some(({ value }) => value.startsWith("# sourceMappingURL=")) ||
    typedTree(output).body.some(marksModule) ||
    (!output.problem && !source.problem && codeOf(output) === codeOf(source))
  );
}

/** Its names, values and operators in order, without types and imports. */
function codeOf(module: ParsedModule): string {
  const isCode = ({ type }: { type: string }): boolean =>
    type.startsWith("TS") ? /Expression$|^TSTypeAssertion$/.test(type) : type !== "ImportDeclaration";
  const words = pairsIn(typedTree(module), isCode).flatMap(([node, parent]) => {
    if (parent && "directive" in parent && parent.directive) return [];
    if (node.type === "Literal") return String(node.value);
    if (node.type === "Identifier") return parent?.type === "TSAsExpression" && node.name === "const" ? [] : node.name;
    return "operator" in node ? String(node.operator) : [];
  });
  return words.join(" ");
}
