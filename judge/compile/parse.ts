import { parse, type Options, type Program } from "acorn";
import { withDeadline } from "../base/deadline.ts";
import { messageOf } from "../base/problem.ts";
import { awaitsAtTopLevel, walk } from "../source/tree.ts";
import type { Position } from "./program.ts";

export interface SyntaxProblem extends Position {
  text: string;
}

const MODULE: Options = { ecmaVersion: "latest", sourceType: "module" };
const SCRIPT: Options = { ecmaVersion: "latest", allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true };

/** Smaller text parses in an instant whatever it holds, and is spared the cost of a watchdog. */
const GUARDED_LENGTH = 30_000;

export function guarded<T>(source: string, limitMs: number, work: () => T): T {
  return source.length < GUARDED_LENGTH ? work() : withDeadline(limitMs, work);
}

/** Parses as a module or as a loose script, whichever works. If neither does, the one that got further is right. */
export function parseModule(source: string, strict = false): Program | SyntaxProblem {
  const looksLikeModule = /^[ \t]*(import|export)\b/m.test(source);
  let furthest: (SyntaxProblem & { offset: number }) | undefined;
  for (const options of looksLikeModule ? [MODULE, SCRIPT] : [SCRIPT, MODULE]) {
    try {
      return parse(source, { ...options, strict });
    } catch (error) {
      const { pos = 0, loc = { line: 1, column: 0 } } = error as { pos?: number; loc?: Position };
      const text = messageOf(error).replace(/ \(\d+:\d+\)$/, "");
      if (!furthest || pos > furthest.offset) furthest = { offset: pos, line: loc.line, column: loc.column + 1, text };
    }
  }
  return furthest as SyntaxProblem;
}

/** The offset of what only an ES module may hold. TypeScript turns its imports into CommonJS. */
export function firstModuleSyntax(program: Program, isTypeScript: boolean): number | undefined {
  return program.body.find((node) => {
    if (awaitsAtTopLevel(node)) return true;
    if (!isTypeScript) return /^(Import|Export)/.test(node.type);
    if (node.type !== "ExportNamedDeclaration") return false;
    // A `var` without a value is what an enum or a namespace has become.
    const { declaration } = node;
    const wasEnum =
      declaration?.type === "VariableDeclaration" && declaration.kind === "var" && !declaration.declarations[0]?.init;
    return !wasEnum && Boolean(declaration ?? node.specifiers[0]);
  })?.start;
}

export interface Dependency {
  /** Absent when it is computed. */
  specifier?: string;
  offset: number;
  /** An import statement fails before anything runs; a `require` or `import()` only when it is reached. */
  isStatic: boolean;
}

export function dependenciesOf(source: string, program: Program): Dependency[] {
  const found: Dependency[] = program.body.flatMap((node) =>
    "source" in node && node.source
      ? [{ specifier: String(node.source.value), offset: node.source.start, isStatic: true }]
      : [],
  );
  if (!/\b(require|import)\s*\(/.test(source)) return found;
  walk(program, (node) => {
    const isRequire =
      node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "require";
    const argument = isRequire ? node.arguments[0] : node.type === "ImportExpression" ? node.source : undefined;
    if (!argument) return;
    found.push({
      specifier: argument.type === "Literal" ? String(argument.value) : undefined,
      offset: argument.start,
      isStatic: false,
    });
  });
  return found;
}
