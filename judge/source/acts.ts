import type { Node } from "@oxc-project/types";
import { isExports } from "./declarations.ts";
import type { ParsedModule } from "./module.ts";

/** Whether running a module does more than declare and export, which a mere helper does not. */
export function actsByItself({ tree }: ParsedModule): boolean {
  return tree.body.some((statement) => {
    if (statement.type !== "ExpressionStatement")
      return statement.type.endsWith("Statement") && statement.type !== "EmptyStatement";
    const { expression } = statement;
    return (
      expression.type !== "Literal" &&
      !(expression.type === "AssignmentExpression" && isExported(expression.left as Node))
    );
  });
}

function isExported(target: Node): boolean {
  return isExports(target) || (target.type === "MemberExpression" && isExports(target.object));
}
