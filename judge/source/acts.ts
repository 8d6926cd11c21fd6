import type { Node } from "@oxc-project/types";
import { isExports } from "./declarations.ts";
import type { ParsedModule } from "./module.ts";
import { nameOf } from "./scope.ts";

/** Whether running a module does more than declare and export, which a mere helper does not. */
export function actsByItself(module: ParsedModule): boolean {
  return actsOf(module).length > 0;
}

/** Whether it does more than set things up for another module, as by filling in a global or a prototype. */
export function runsByItself(module: ParsedModule): boolean {
  return actsOf(module).some(
    (act) => act.type !== "ExpressionStatement" || act.expression.type !== "AssignmentExpression",
  );
}

/** Whether all that it does is load other modules, without taking anything from them. */
export function onlyLoads({ tree }: ParsedModule): boolean {
  return tree.body.every((statement) => {
    if (statement.type === "ImportDeclaration") return statement.specifiers.length === 0;
    if (statement.type !== "ExpressionStatement") return false;
    const { expression } = statement;
    const load = expression.type === "AwaitExpression" ? expression.argument : expression;
    const isRequire = load.type === "CallExpression" && nameOf(load.callee) === "require";
    return isRequire || load.type === "ImportExpression" || load.type === "Literal";
  });
}

function actsOf({ tree }: ParsedModule): ParsedModule["tree"]["body"] {
  return tree.body.filter((statement) => {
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
