import type { FunctionSignature } from "../../../source/types/signatures.ts";
import { STRING, UNKNOWN, type Type } from "../../../source/types/types.ts";
import { quote } from "../../../values/print.ts";
import { spellingIn } from "../names.ts";
import type { Expression, ExpressionOf } from "../syntax/ast.ts";
import { findMember } from "./access.ts";
import { argumentsFor, placedBuiltin, type Call } from "./arguments.ts";
import { BUILTINS } from "./builtins.ts";
import { safeName, type Context } from "./context.ts";
import { joined } from "./literals.ts";
import { MATH_CONSTANTS, MATH_FUNCTIONS } from "./math.ts";
import { pythonMethod } from "./methods.ts";
import { shapeOf } from "./shapes.ts";
import { formatParts, template } from "./strings.ts";
import { LEVEL, at, both, helper, owner, refuse, term, type Term } from "./term.ts";

/** Python's other built-in names, which must not be mistaken for names of the submission. */
const UNTRANSLATED = new Set(
  `ascii bin bytearray bytes callable complex dir divmod eval exec getattr globals hasattr hash help hex id input
  issubclass locals object oct open setattr slice type vars Counter Decimal Fraction OrderedDict defaultdict deque`.split(
    /\s+/,
  ),
);

const own = <Item>(table: Record<string, Item>, name: string): Item | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

/** The name as the reference spells it, if it declares it. */
export function declaredName({ signatures }: Context, name: string): string | undefined {
  return spellingIn(
    [...signatures.functions.keys(), ...signatures.classes.keys(), ...signatures.constants.keys()],
    name,
  );
}

function isFree(context: Context, node: Expression, name: string): boolean {
  return node.kind === "name" && node.name === name && !context.variables.has(name) && !declaredName(context, name);
}

export function name(context: Context, written: string): Term {
  const variable = context.variables.get(written);
  if (variable?.origin === "ended") {
    refuse(`${written} does not outlive its loop in JavaScript`, "Inside the loop, copy it to another variable.");
  }
  if (variable) return both(variable.name, variable.type);
  const imported =
    (context.imported.has(written) || (context.expected && /^(inf|nan)$/.test(written))) &&
    own(MATH_CONSTANTS, written);
  if (imported) return imported;
  const declared = declaredName(context, written);
  if (declared) return both(declared, context.signatures.constants.get(declared) ?? { kind: "function" });
  if (/^(true|false|null|undefined)$/.test(written)) refuse(`${written} is not Python`, "Write True, False or None.");
  if (own(BUILTINS, written) || UNTRANSLATED.has(written) || safeName(written, context.signatures) !== written) {
    const remedy =
      written === "type"
        ? "Use isinstance."
        : own(BUILTINS, written)
          ? "Call it, inside a lambda if need be."
          : undefined;
    refuse(`cannot translate ${written} here`, remedy ?? "Do without it, or declare it in the reference.");
  }
  return both(written, UNKNOWN);
}

export function mathConstant(context: Context, node: ExpressionOf<"attribute">): Term | undefined {
  if (!isFree(context, node.owner, "math")) return undefined;
  return own(MATH_CONSTANTS, node.name) ?? refuse(`cannot translate math.${node.name}`, "Write the value itself.");
}

export function call(context: Context, node: Call, wanted: Type): Term {
  const { callee } = node;
  if (callee.kind === "attribute") return methodCall(context, node, callee, wanted);
  if (callee.kind === "name" && isFree(context, callee, callee.name)) {
    const builtin =
      own(BUILTINS, callee.name) ?? (context.imported.has(callee.name) && own(MATH_FUNCTIONS, callee.name));
    if (builtin) return builtin(context, node, wanted);
  }
  const read = context.read(callee);
  const target = { ...read, js: read.alone ?? read.js };
  const { functions, classes } = context.signatures;
  const signature = functions.get(target.js);
  const isClass =
    classes.has(target.js) ||
    (callee.kind === "name" && isFree(context, callee, callee.name) && /^\p{Lu}/u.test(callee.name));
  const values = argumentsFor(context, target.ts, node, (classes.get(target.js) ?? signature)?.parameters);
  const [js, ts] = [`${target.js}(${joined(values, "js")})`, `${owner(target)}(${joined(values, "ts")})`];
  return isClass
    ? term(`new ${js}`, `new ${ts}`, { kind: "instance", name: target.js })
    : result(context, js, ts, signature);
}

function result(context: Context, js: string, ts: string, signature: FunctionSignature | undefined): Term {
  const returns = signature?.returns ?? UNKNOWN;
  if (returns.kind !== "promise") return term(js, ts, copyOf(returns));
  if (context.enclosed) refuse("cannot await a call inside a lambda or a comprehension", "Use a `for` loop.");
  return term(`(await ${js})`, at(LEVEL.unary, `await ${ts}`), copyOf(returns.item));
}

/** What a transcript adds to one result must not show in the type of the next. */
const copyOf = (type: Type): Type => ({ ...type });

function methodCall(context: Context, node: Call, callee: ExpressionOf<"attribute">, wanted: Type): Term {
  const { owner: receiver, name: written } = callee;
  if (isFree(context, receiver, "math")) {
    return (own(MATH_FUNCTIONS, written) ?? refuse(`cannot translate math.${written}`, "Write the value itself."))(
      context,
      node,
      wanted,
    );
  }
  if (receiver.kind === "string" && written === "format" && node.keywords.length === 0) {
    return template(context, formatParts(receiver.value, node.positional));
  }
  if (written === "read" && receiver.kind === "call" && isFree(context, receiver.callee, "open")) {
    placedBuiltin("read", node, "");
    return fileText(context, receiver);
  }
  const self = context.read(receiver);
  const member = findMember(context, self, written);
  const shape = shapeOf(self.type);
  const isData = member && !member.method && shape === "object" && member.type.kind !== "function";
  const python = member && !isData ? undefined : pythonMethod(context, self, written, node);
  if (python) return python;
  if (/string|number|bigint|boolean|array|set|map/.test(shape) || /^__\w+__$/.test(written)) {
    refuse(`cannot translate the method ${written} here`, "See docs/python-notation.md for the methods that work.");
  }
  const method = member?.name ?? written;
  const values = argumentsFor(context, method, node, member?.method?.parameters);
  // A plain call on a variable lets the judge watch the arguments. A value of unknown type may be one of Python's.
  const js =
    receiver.kind === "name" && shape !== "unknown"
      ? `${self.js}[${helper("methodName", self, quote(method))}](${joined(values, "js")})`
      : helper("call", self, quote(method), ...values);
  return result(context, js, `${owner(self)}.${method}(${joined(values, "ts")})`, member?.method);
}

function fileText(context: Context, open: Call): Term {
  const [file = open, mode, encoding] = placedBuiltin("open", open, "file mode? encoding=");
  const is = (given: Expression | undefined, pattern: RegExp): boolean =>
    !given || (given.kind === "string" && pattern.test(given.value));
  if (!is(mode, /^rt?$/) || !is(encoding, /^utf-?8$/i))
    refuse("a file can only be read as UTF-8 text", "Write open(name).read().");
  const path = context.read(file);
  const ts = `process.getBuiltinModule("fs").readFileSync(${path.ts}, "utf8")`;
  return term(`require("node:fs").readFileSync(${path.js}, "utf8")`, ts, STRING);
}
