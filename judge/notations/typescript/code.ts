import type { AnyNode, Program } from "acorn";
import { RECEIVER, type Code } from "../../model/code.ts";
import { applyEdits, insertAt, type Edit } from "../../source/edits.ts";
import { effectsOf } from "../../source/effects.ts";
import { isImportMeta } from "../../source/format.ts";
import { isGlobal } from "../../source/globals.ts";
import { importedName } from "../../source/imports.ts";
import { bindingsOf, boundNames, outerNames, type NameUse } from "../../source/scope.ts";
import { awaitsAtTopLevel, holds, isFunction, walk } from "../../source/tree.ts";
import { NotationError } from "../notation.ts";
import { asInErrors, lastCall, subjectOf } from "./last-call.ts";
import { parseSnippet } from "./snippet.ts";

/** Without a reference, any other global may be what the exercise asks for, such as `Event` or `btoa`. */
const COMMON_GLOBALS = new Set(
  `console process Buffer URL URLSearchParams TextEncoder TextDecoder AbortController AbortSignal structuredClone
  setTimeout clearTimeout setInterval clearInterval setImmediate queueMicrotask performance
  undefined NaN Infinity globalThis Object Function Array Number Boolean String Symbol BigInt Math JSON Date RegExp Map Set
  WeakMap WeakSet WeakRef Promise Proxy Reflect Intl Error TypeError RangeError SyntaxError ReferenceError AggregateError
  ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array
  Float64Array BigInt64Array BigUint64Array parseInt parseFloat isNaN isFinite encodeURIComponent decodeURIComponent`.split(
    /\s+/,
  ),
);
/** The child puts these in scope. */
const AMBIENT = new Set(["$py", "require"]);

export interface Scope {
  /** The variables of earlier steps, or the given names of a property. */
  variables: ReadonlySet<string>;
  /** Whether the exercise itself asks for this name, which then wins over a global such as `isNaN`. Undefined if nothing tells. */
  asksFor(name: string): boolean | undefined;
  /** The names that the sandbox adds for this exercise. */
  surroundings?: ReadonlySet<string> | undefined;
}

/**
 * Rewrites statements for the child: declarations become assignments to the case's variables, the last expression
 * is returned, and arguments of the submission's functions pass through `$watch`. Throws a `NotationError`.
 */
export function toCode(javascript: string, scope: Scope): Code {
  const program = parseSnippet(javascript);
  const refused = program.body.find((node) => node.type.startsWith("Export") || holds(node, isImportMeta));
  if (refused) throw new NotationError("a step cannot use `export` or `import.meta`");
  const declares = program.body.flatMap((statement) => [...bindingsOf(statement), ...assignedNames(statement)]);
  const uses = outerNames(program);
  const used = [...new Set(uses.map(({ node }) => node.name))];
  const reads = used.filter((name) => scope.variables.has(name));
  const isAtHand = (name: string): boolean => {
    if (scope.surroundings?.has(name)) return true;
    const isAsked = scope.asksFor(name);
    return !isAsked && (AMBIENT.has(name) || (isAsked === false ? isGlobal(name) : COMMON_GLOBALS.has(name)));
  };
  const needs = used.filter((name) => !scope.variables.has(name) && !declares.includes(name) && !isAtHand(name));
  const orGlobal = needs.filter((name) => isGlobal(name) && scope.asksFor(name) === undefined);
  const usesSurroundings = used.some((name) => scope.surroundings?.has(name) && !reads.includes(name));
  const isInScope = (name: string): boolean => [needs, reads, declares].some((names) => names.includes(name));
  const calls = withoutThis(
    program,
    uses.filter(({ node }) => isInScope(node.name)),
  );
  const watched = watchedArguments(program, needs, reads);
  const call = lastCall(program);
  const opening: Edit[] = [];
  const closing: Edit[] = [];
  for (const statement of program.body) rewrite(statement, statement === program.body.at(-1), opening, closing);
  const watching = watched.flatMap(({ start, end }, index) => [
    insertAt(start, `$watch(${index}, `),
    insertAt(end, ")"),
  ]);
  if (call?.receiver) {
    watching.unshift(insertAt(call.receiver.start, `$watch(${RECEIVER}, `));
    watching.push(insertAt(call.receiver.end, ")"));
  }
  const positions = call?.arguments.map((node, position): [number, number] => [position, watched.indexOf(node)]);
  return {
    body: applyEdits(javascript, [...opening, ...watching, ...calls, ...closing]),
    awaits: awaitsAtTopLevel(program) || program.body.some(({ type }) => type === "ImportDeclaration"),
    ...(program.sourceType === "module" && { strict: true }),
    effects: effectsOf(program, { isOwn: (name) => isInScope(name) && !orGlobal.includes(name) }),
    needs,
    ...(usesSurroundings && { usesSurroundings }),
    ...(orGlobal.length > 0 && { orGlobal }),
    declares: [...new Set(declares)],
    reads,
    subject: call?.name ?? subjectOf(program, needs),
    ...(call && {
      call: {
        name: call.name,
        ...(call.receiver && { on: asInErrors(call.receiver) }),
        watched: positions?.filter(([, index]) => index >= 0) ?? [],
      },
    }),
    watched: watched.map(({ start, end }) => javascript.slice(start, end)),
  };
}

/** The child finds these names on an object, which a plain call would get as its `this`. */
function withoutThis(program: Program, uses: NameUse[]): Edit[] {
  // Where semicolons are left out, a parenthesis would continue the statement before.
  const statementStarts = new Set<number>();
  walk(program, (node) => {
    const statements = node.type === "SwitchCase" ? node.consequent : "body" in node ? node.body : undefined;
    if (Array.isArray(statements)) for (const { start } of statements.slice(1)) statementStarts.add(start);
  });
  const last = program.body.at(-1);
  if (last?.type === "ExpressionStatement") statementStarts.delete(last.start);
  return uses.filter(isCallee).map(({ node: { start, end, name } }) => ({
    start,
    end,
    text: `${statementStarts.has(start) ? ";" : ""}(0, ${name})`,
  }));
}

function isCallee({ node, parent }: NameUse): boolean {
  if (parent?.type === "TaggedTemplateExpression") return parent.tag === node;
  return parent?.type === "CallExpression" && parent.callee === node;
}

/** As in Node's REPL, `x = 1` needs no declaration. */
function assignedNames(statement: AnyNode): string[] {
  if (statement.type !== "ExpressionStatement") return [];
  const { expression } = statement;
  return expression.type === "AssignmentExpression" && expression.operator === "=" ? boundNames(expression.left) : [];
}

function rewrite(statement: AnyNode, isLast: boolean, opening: Edit[], closing: Edit[]): void {
  if (statement.type === "ImportDeclaration") {
    const module = `await import(${JSON.stringify(statement.source.value)})`;
    const parts = statement.specifiers.map((part) => {
      const name = importedName(part);
      return `${part.local.name} = (${module})${name === undefined ? "" : `[${JSON.stringify(name)}]`};`;
    });
    opening.push({ start: statement.start, end: statement.end, text: `;${module};${parts.join("")}` });
  } else if (statement.type === "VariableDeclaration") {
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
