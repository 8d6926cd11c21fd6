import { BOOLEAN, STRING, UNKNOWN, unionOf, type Type } from "../../../source/types/types.ts";
import { quote } from "../../../values/print.ts";
import type { Expression } from "../syntax/ast.ts";
import { attribute, item, slice } from "./access.ts";
import { call, mathConstant, name } from "./calls.ts";
import type { Context } from "./context.ts";
import { converted } from "./conversion.ts";
import { withNumberKeys } from "./dicts.ts";
import { comprehension, lambda } from "./functions.ts";
import { constantInteger, dictLiteral, floatTerm, integerTerm, none, sequence } from "./literals.ts";
import { binary, comparison, logical, unary } from "./operators.ts";
import { isScalar, wantsBigInt } from "./shapes.ts";
import { template } from "./strings.ts";
import { both, choice, refuse, term, truth, type Term } from "./term.ts";

/** `Context.read`. It is a method, so that a copy of a context reads with its own variables. */
export function read(this: Context, expression: Expression, wanted: Type = UNKNOWN): Term {
  const made = translate(this, expression, this.forms.wantedOf(expression) ?? wanted);
  this.forms.note(expression, made.type, wanted);
  const value =
    /call|attribute|index|dict/.test(expression.kind) && !this.expected && !made.lazy
      ? withNumberKeys(made, this.keysAreNumbers)
      : made;
  // A literal is built as wanted from the start.
  if (wanted === UNKNOWN || "items" in expression || expression.kind === "dict") return value;
  const rebuilt = converted(value, wanted);
  if (!rebuilt) return value;
  const earlier = expression.kind === "name" && this.variables.get(expression.name)?.origin === "earlier";
  if (earlier && !isScalar(value.type)) {
    // The variable itself takes the new form, so that later steps see what the call does to it.
    const statement = { js: `${value.js} = ${rebuilt.js}`, ts: `${value.ts} = ${rebuilt.ts}` };
    this.findings.rebuilt?.push({ ...statement, variable: expression.name, type: rebuilt.type });
  }
  return rebuilt;
}

function translate(context: Context, node: Expression, wanted: Type): Term {
  const constant = constantInteger(node);
  if (constant && (node.kind !== "binary" || !constant.safe || wantsBigInt(wanted)))
    return integerTerm(constant.value, wanted);
  switch (node.kind) {
    case "none":
      return none(wanted);
    case "bool":
      return both(String(node.value), BOOLEAN);
    case "int":
      return integerTerm(node.value, wanted);
    case "float":
      return floatTerm(node.value);
    case "string":
      return both(quote(node.value), STRING);
    case "fstring":
      return template(context, node.parts);
    case "name":
      return name(context, node.name);
    case "list":
    case "tuple":
    case "set":
      return sequence(context, node.kind, node.items, wanted);
    case "dict":
      return dictLiteral(context, node.entries, wanted);
    case "starred":
      return refuse("a starred expression cannot stand here", "Put it in a list or a call.");
    case "attribute":
      return mathConstant(context, node) ?? attribute(context, node).value;
    case "index":
      return item(context, node).value;
    case "slice":
      return slice(context, node);
    case "call":
      return call(context, node, wanted);
    case "unary":
      if (node.operator === "-" && node.operand.kind === "float") return floatTerm(-node.operand.value);
      return unary(node.operator, context.read(node.operand));
    case "binary":
      return binary(node.operator, context.read(node.left), context.read(node.right));
    case "logical":
      return logical(context, node, wanted);
    case "compare":
      return comparison(context, node);
    case "conditional": {
      const [test, yes, no] = [
        truth(context.read(node.test)),
        context.read(node.yes, wanted),
        context.read(node.no, wanted),
      ];
      return term(`(${test.js} ? ${yes.js} : ${no.js})`, choice(test, yes, no), unionOf([yes.type, no.type]));
    }
    case "lambda":
      return lambda(context, node);
    case "comprehension":
      return comprehension(context, node, wanted);
  }
}
