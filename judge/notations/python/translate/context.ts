import type { Signatures, Type } from "../../../source/types/signatures.ts";
import type { Expression } from "../syntax/ast.ts";
import type { DictForms } from "./dicts.ts";
import type { Pair, Term } from "./term.ts";

export interface Variable {
  /** Its name in JavaScript. */
  name: string;
  type: Type;
  /** `earlier` was set by an earlier prompt. `ended` belonged to a loop that is over. */
  origin: "earlier" | "prompt" | "local" | "ended";
}

/** What the translation of one prompt finds out on its way. */
export interface Findings {
  prints: boolean;
  /** Statements that rebuild a variable for a signature. Absent when values are to be rebuilt where they are used. */
  rebuilt?: (Pair & { variable: string; type: Type })[];
}

export interface Context {
  signatures: Signatures;
  variables: Map<string, Variable>;
  /** The names that came from `math`. */
  imported: Set<string>;
  findings: Findings;
  forms: DictForms;
  /** Where no type tells, a key such as `2` is a number, unless the case has such text. */
  keysAreNumbers: boolean;
  /** Set for a prompt that expects an exception. Elsewhere, reading a missing item gives undefined, as what is shown does. */
  raises: boolean;
  /** Set for the value under a prompt. */
  expected?: true;
  /** Set inside a lambda or a comprehension. */
  enclosed?: true;
  /** `wanted` is what a signature says about the value, and decides how a literal is built. */
  read(expression: Expression, wanted?: Type): Term;
}

const RESERVED = new Set(
  `arguments case catch const debugger default delete do enum eval export extends false function implements instanceof
  interface let new null package private protected public static super switch this throw true typeof undefined var void
  console process require Array BigInt Infinity JSON Map Math NaN Number Object Set String`.split(/\s+/),
);

/** A variable must not hide a keyword, or a name that the translation or the exercise uses. */
export function safeName(name: string, { functions, classes, constants }: Signatures): string {
  return RESERVED.has(name) || functions.has(name) || classes.has(name) || constants.has(name) ? `${name}_` : name;
}

export function enclose(context: Context): Context {
  return { ...context, variables: new Map(context.variables), enclosed: true };
}

export function declareLocal(context: Context, name: string, type: Type): string {
  const variable: Variable = { name: safeName(name, context.signatures), type, origin: "local" };
  context.variables.set(name, variable);
  return variable.name;
}

/** The elements of a syntax tree, parents first. */
export function partsOf(root: object): Expression[] {
  const found = [root];
  for (const node of found) for (const part of Object.values(node)) if (typeof part === "object") found.push(part);
  return found.filter((node): node is Expression => "kind" in node);
}
