import type { AnyNode, Program } from "acorn";
import { applyEdits, insertAt, type Edit } from "../../source/edits.ts";
import { awaitsAtTopLevel, isFunction, walk } from "../../source/tree.ts";
import { boundNames, declaredNames, outerNames } from "../../source/scope.ts";
import type { Code } from "../../model/code.ts";
import { parseSnippet } from "./snippet.ts";

/** Listed, not read from `globalThis`, so that a plan is the same on every version of Node. */
const GLOBALS = new Set(
  `$py undefined NaN Infinity globalThis console process require Object Function Array Number Boolean String Symbol BigInt
  Math JSON Date RegExp Map Set WeakMap WeakSet WeakRef Promise Proxy Reflect Intl Error TypeError RangeError SyntaxError
  ReferenceError AggregateError ArrayBuffer DataView Buffer Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array
  Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array URL URLSearchParams TextEncoder
  TextDecoder AbortController AbortSignal parseInt parseFloat isNaN isFinite structuredClone encodeURIComponent
  decodeURIComponent setTimeout clearTimeout setInterval clearInterval setImmediate queueMicrotask performance`.split(
    /\s+/,
  ),
);

export interface Scope {
  /** The variables of earlier steps, or the given names of a property. */
  variables: ReadonlySet<string>;
  /** Whether the exercise itself asks for this name, which then wins over a global such as `isNaN`. */
  asksFor(name: string): boolean;
}

/**
 * Rewrites statements for the child: declarations become assignments to the case's variables, the last expression
 * is returned, and arguments of the submission's functions pass through `$watch`. Throws a `NotationError`.
 */
export function toCode(javascript: string, scope: Scope): Code {
  const program = parseSnippet(javascript);
  const declares = program.body.flatMap((statement) => [...declaredNames(statement), ...assignedNames(statement)]);
  const used = [...new Set(outerNames(program).map(({ node }) => node.name))];
  const reads = used.filter((name) => scope.variables.has(name));
  const needs = used.filter(
    (name) => !scope.variables.has(name) && !declares.includes(name) && (!GLOBALS.has(name) || scope.asksFor(name)),
  );
  const watched = watchedArguments(program, needs, reads);
  const opening: Edit[] = [];
  const closing: Edit[] = [];
  for (const statement of program.body) rewrite(statement, statement === program.body.at(-1), opening, closing);
  const watching = watched.flatMap(({ start, end }, index) => [
    insertAt(start, `$watch(${index}, `),
    insertAt(end, ")"),
  ]);
  return {
    body: applyEdits(javascript, [...opening, ...watching, ...closing]),
    awaits: javascript.includes("await") && awaitsAtTopLevel(program),
    needs,
    declares: [...new Set(declares)],
    reads,
    watched: watched.map(({ start, end }) => javascript.slice(start, end)),
  };
}

/** As in Node's REPL, `x = 1` needs no declaration. */
function assignedNames(statement: AnyNode): string[] {
  if (statement.type !== "ExpressionStatement") return [];
  const { expression } = statement;
  return expression.type === "AssignmentExpression" && expression.operator === "=" ? boundNames(expression.left) : [];
}

function rewrite(statement: AnyNode, isLast: boolean, opening: Edit[], closing: Edit[]): void {
  if (statement.type === "VariableDeclaration") {
    const { start, kind, declarations } = statement;
    opening.push({ start, end: start + kind.length, text: ";(" });
    closing.push(insertAt(declarations.at(-1)?.end ?? statement.end, ");"));
  } else if (statement.type === "FunctionDeclaration" || statement.type === "ClassDeclaration") {
    opening.push(insertAt(statement.start, `;${statement.id?.name} = `));
    closing.push(insertAt(statement.end, ";"));
  } else if (statement.type === "ExpressionStatement" && isLast) {
    opening.push(insertAt(statement.expression.start, ";return ("));
    closing.push(insertAt(statement.expression.end, ")"));
  }
}

/** The arguments that could be changed, of calls to the submission's functions and to methods of variables. */
function watchedArguments(program: Program, needs: string[], reads: string[]): AnyNode[] {
  const watched: AnyNode[] = [];
  walk(program, (node) => {
    if (node.type === "CallExpression" || node.type === "NewExpression") {
      const owner = node.callee.type === "MemberExpression" ? node.callee.object : node.callee;
      if (owner.type === "Identifier" && (needs.includes(owner.name) || reads.includes(owner.name))) {
        watched.push(
          ...node.arguments.filter(
            (argument) => !isFunction(argument) && !/Literal$|^Spread|^Unary/.test(argument.type),
          ),
        );
      }
    }
    return node.type !== "Literal" && node.type !== "Identifier" && !isFunction(node);
  });
  return watched;
}
