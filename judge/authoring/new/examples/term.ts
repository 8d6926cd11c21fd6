/** What the two notations have in common, as far as it says something about names and types. */
export type Term =
  | { kind: "literal"; type: string; text?: string }
  | { kind: "name"; name: string }
  | { kind: "array" | "tuple" | "set"; parts: Term[] }
  /** Keys and values alternate. */
  | { kind: "map"; parts: Term[] }
  | { kind: "object"; keys: string[]; parts: Term[] }
  /** The last of `parts` are the values of `keywords`. */
  | { kind: "call"; callee: Term; parts: Term[]; keywords: string[]; isNew: boolean }
  | { kind: "member"; owner: Term; name: string }
  | { kind: "index"; owner: Term; key: Term }
  | { kind: "await"; parts: Term[] }
  | { kind: "function"; arity: number; parts: Term[] }
  | { kind: "other"; parts: Term[] };

/** The code of one prompt. */
export interface Reading {
  terms: Term[];
  /** The last term, if the prompt ends with an expression. */
  result?: Term;
  /** The variables that it sets, with the value if that is one of `terms`. */
  assigns: Map<string, Term | undefined>;
  /** Names of loops and lambdas. */
  locals: Set<string>;
}

/** A term and all inside it, parents first. */
export function termsIn(...roots: Term[]): Term[] {
  const found = [...roots];
  for (const term of found) {
    if ("callee" in term) found.push(term.callee);
    if ("owner" in term) found.push(term.owner);
    if ("key" in term) found.push(term.key);
    if ("parts" in term) for (const part of term.parts) found.push(part);
  }
  return found;
}

export function namesIn({ terms, locals }: Reading): string[] {
  return termsIn(...terms).flatMap((term) => (term.kind === "name" && !locals.has(term.name) ? term.name : []));
}
