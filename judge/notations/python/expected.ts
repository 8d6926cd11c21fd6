import { messageOf } from "../../base/problem.ts";
import { allows, type Type } from "../../source/types/types.ts";
import { NotationError, type Translation } from "../notation.ts";
import type { Expression, Statement } from "./syntax/ast.ts";
import { parseExpression } from "./syntax/parse.ts";
import { PythonSyntaxError } from "./syntax/tree.ts";
import { namesException, readException, startsTraceback } from "./traceback.ts";
import { declaredName } from "./translate/calls.ts";
import { partsOf, type Context } from "./translate/context.ts";
import { literalKey } from "./translate/literals.ts";
import { isVoid, shapeOf } from "./translate/shapes.ts";
import { refuse, type Term } from "./translate/term.ts";

type Expectation = Pick<Translation, "stdout" | "result">;

const MAX_VALUE_LINES = 20;

/** Python does not mark which lines under a prompt are printed and which are a value, so the reference decides. */
export function readExpectation(context: Context, value: Term | undefined, below: string[]): Expectation {
  if (below.length === 0) return {};
  if (below.at(-1)?.trim() === "?") return { ...printed(below.slice(0, -1)), result: "reference" };
  const isOutput = !value || isVoid(value.type);
  const header = below.findIndex(startsTraceback);
  const bare = namesException(below[0] ?? "") && !context.findings.prints && !canPrint(context);
  if (header >= 0 || bare) {
    const start = Math.max(header, 0);
    return {
      ...printed(below.slice(0, start)),
      result: { exception: readException(below, start, context.signatures) },
    };
  }
  const mayPrint = context.findings.prints || canPrint(context);
  if (value && isOutput && !context.findings.prints && below.join("\n").trim() === "None") {
    return { result: { value: "undefined" } };
  }
  if (isOutput) {
    if (mayPrint || context.signatures.words.size === 0) return printed(below);
    throw new NotationError("this step has no value, and the reference prints nothing", {
      below: 0,
      remedy: "Remove this text, or put the expression to test after a prompt of its own.",
    });
  }
  let failure: unknown;
  const starts = below
    .map((_, index) => index)
    .filter((index) => index === 0 || (mayPrint && index >= below.length - MAX_VALUE_LINES));
  for (const start of starts) {
    try {
      return {
        ...printed(below.slice(0, start)),
        result: { value: readValue(context, below.slice(start), value.type, mayPrint) },
      };
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      failure ??= error;
    }
  }
  // A function that may return nothing, and that prints, has printed these lines.
  if (mayPrint && allows(value.type, "undefined")) return printed(below);
  throw notAValue(below, failure);
}

/** Where Python raises for a missing key or index, JavaScript gives undefined, so that is what is expected. */
export function expectsMissingItem(context: Context, statements: Statement[], below: string[]): boolean {
  const last = statements.at(-1);
  if (statements.length !== 1 || last?.kind !== "expression" || last.value.kind !== "index") return false;
  const { owner, index } = last.value;
  const [, key] = /^KeyError: ['"]?(.*?)['"]?\s*$/.exec(below.at(-1) ?? "") ?? [];
  const isOutOfRange = /^IndexError: (list|tuple|string) index out of range/.test(below.at(-1) ?? "");
  if (key === undefined && !isOutOfRange) return false;
  // Otherwise the error may come from a call or an index further in.
  const isOwn =
    (owner.kind === "name" && index.kind !== "call") ||
    (isOutOfRange ? owner.kind !== "index" : key === String(literalKey(index)));
  return isOwn && /array|string|map|object/.test(shapeOf(context.read(owner).type));
}

function canPrint({ signatures }: Context): boolean {
  return signatures.words.has("console") || signatures.words.has("stdout");
}

function printed(lines: string[]): Expectation {
  if (lines.length === 0) return {};
  return { stdout: lines.map((line) => (line.trim() === "<BLANKLINE>" ? "\n" : `${line}\n`)).join("") };
}

function notAValue(below: string[], failure: unknown): NotationError {
  const blank = below.findIndex((line) => line.trim() === "");
  const afterBlank = blank < 0 ? 0 : below.findIndex((line, index) => index > blank && line.trim() !== "");
  const isSyntax = failure instanceof PythonSyntaxError;
  const own = failure instanceof NotationError && !isSyntax ? failure.detail.remedy : undefined;
  return new NotationError(`this is not a Python value: ${messageOf(failure)}`, {
    below: Math.max(0, Math.min(isSyntax ? failure.line : afterBlank, below.length - 1)),
    remedy: own ?? "Remove any text around the value, and put a string in quotes. For printed text, use print(...).",
  });
}

function readValue(context: Context, lines: string[], type: Type, strict: boolean): string {
  const expression = parseExpression(lines.join("\n"));
  checkValue(context, expression, strict);
  return { ...context, expected: true as const, findings: { prints: false } }.read(expression, type).js;
}

const CONSTRUCTORS = /^(set|frozenset|dict|list|tuple|float|range|inf|nan|math)$/;

/** Prose can be valid Python. With `strict`, printed text could be too, so only what `repr` writes is a value. */
function checkValue(context: Context, expression: Expression, strict: boolean): void {
  if (expression.kind === "tuple" && expression.bare) {
    refuse("a tuple needs parentheses", "Add them, or write a decimal point in place of the comma.");
  }
  const parts = partsOf(expression);
  const callees = new Set(parts.flatMap((part) => (part.kind === "call" ? [part.callee] : [])));
  for (const part of parts) {
    if (part.kind === "name") {
      const declared = declaredName(context, part.name) ?? "";
      const isClass = context.signatures.classes.has(declared) && (callees.has(part) || part !== expression);
      const isBuiltIn = CONSTRUCTORS.test(part.name) && (callees.has(part) || /inf|nan|math/.test(part.name));
      const isKnown = context.variables.has(part.name) || context.signatures.constants.has(declared);
      if (/^(true|false|null)$/.test(part.name)) refuse(`${part.name} is not Python`, "Write True, False or None.");
      if (!isClass && !isBuiltIn && (strict || !isKnown)) throw new NotationError(`${part.name} is not defined`);
    } else if (
      /compare|logical|conditional|lambda|comprehension/.test(part.kind) ||
      (strict && part.kind === "binary")
    ) {
      throw new NotationError("it is a calculation");
    } else if (part.kind === "attribute" && part.owner.kind !== "name") {
      throw new NotationError(`${part.name} follows it`);
    }
  }
}

/**
 * Whether `print(value)` shows something that JavaScript cannot print the same way: the order of a set or a dict,
 * a tuple or a float. Such a step is judged on the value.
 */
export function printsAValue(context: Context, value: Term, below: string[]): boolean {
  if (!/array|set|map|object|number/.test(shapeOf(value.type)) || below.length !== 1) return false;
  try {
    const expression = parseExpression(below.join("\n"));
    checkValue(context, expression, true);
    const parts = partsOf(expression);
    return parts.some(({ kind }) => /set|dict|tuple|float/.test(kind)) && !parts.some(({ kind }) => kind === "call");
  } catch {
    return false;
  }
}
