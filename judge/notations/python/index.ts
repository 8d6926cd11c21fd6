import type { Sources } from "../../base/sources.ts";
import { readSignatures, type Signatures } from "../../source/types/signatures.ts";
import { NotationError, type Prompt, type Translate, type Translation } from "../notation.ts";
import { printsAValue, readExpectation } from "./expected.ts";
import type { Statement } from "./syntax/ast.ts";
import { parseStatements } from "./syntax/parse.ts";
import { declaredName } from "./translate/calls.ts";
import { partsOf, safeName, type Context, type Variable } from "./translate/context.ts";
import { read } from "./translate/expressions.ts";
import { layOut, translatePrompt } from "./translate/statements.ts";
import { refuse, type Pair } from "./translate/term.ts";

/** Reads Python doctests. The function that it returns starts a case. */
export function pythonNotation(reference: Sources | undefined): () => Translate {
  const signatures = readSignatures(reference);
  return () => {
    const session: Session = { signatures, variables: new Map(), imported: new Set() };
    return (prompt) => {
      const { statements, options } = parsePrompt(prompt);
      try {
        return translate(session, statements, prompt, options);
      } catch (error) {
        if (error instanceof NotationError) assumeAssigned(session, statements);
        throw error;
      }
    };
  };
}

interface Session {
  signatures: Signatures;
  variables: Map<string, Variable>;
  imported: Set<string>;
}

function parsePrompt({ source }: Prompt): { statements: Statement[]; options: string[] } {
  const directives = Array.from(source.matchAll(/#\s*doctest:([^\n'"]*)$/gm), (match) => match[1] ?? "");
  const options: string[] = directives.join(" ").match(/(?<=\+)\w+/g) ?? [];
  return { options, statements: options.includes("SKIP") ? [] : parseStatements(source) };
}

function contextFor({ signatures, variables, imported }: Session, rebuilds: boolean): Context {
  const findings = { prints: false, rebuilt: rebuilds ? [] : undefined };
  return { signatures, variables: new Map(variables), imported, findings, read };
}

function translate(session: Session, written: Statement[], { source, below }: Prompt, options: string[]): Translation {
  const statements = withoutPrint(session, written, below);
  let context = contextFor(session, true);
  let translated = translatePrompt(context, statements);
  // A variable that has to be rebuilt for a call is rebuilt first, and the prompt is read again in that light.
  const rebuilt = new Map(context.findings.rebuilt?.reverse().map((change) => [change.variable, change]));
  const prelude: Pair[] = [...rebuilt.values()];
  if (prelude.length > 0) {
    for (const [name, { type }] of rebuilt) {
      session.variables.set(name, { name: safeName(name, session.signatures), type, origin: "earlier" });
    }
    context = contextFor(session, false);
    translated = translatePrompt(context, statements);
  }
  for (const [name, variable] of context.variables) {
    session.variables.set(name, variable.origin === "prompt" ? { ...variable, origin: "earlier" } : variable);
  }
  const all = [...prelude, ...translated.statements];
  const shown = all.length > 0 ? layOut(all, "ts") : `// ${source.trim().split("\n")[0]?.replace(/^#\s*/, "")}`;
  const expectation = options.includes("SKIP") ? {} : readExpectation(context, translated.value, below);
  return { shown, javascript: layOut(all, "js"), ...withOptions(expectation, options) };
}

function withoutPrint(session: Session, statements: Statement[], below: string[]): Statement[] {
  const [only] = statements;
  if (statements.length !== 1 || only?.kind !== "expression" || only.value.kind !== "call") return statements;
  const { callee, positional, keywords } = only.value;
  const [value] = positional;
  if (callee.kind !== "name" || callee.name !== "print" || keywords.length > 0) return statements;
  const context = contextFor(session, false);
  if (!value || value.kind === "starred" || positional.length > 1 || declaredName(context, "print")) return statements;
  return printsAValue(context, context.read(value), below) ? [{ kind: "expression", value }] : statements;
}

type Expectation = Pick<Translation, "stdout" | "result">;

/** Values are compared by structure, so doctest's options matter only for text. */
function withOptions(expectation: Expectation, options: string[]): Expectation {
  const { stdout, result } = expectation;
  const exception = typeof result === "object" && "exception" in result ? result.exception : undefined;
  const elided = (text: string | undefined): boolean => options.includes("ELLIPSIS") && text?.includes("...") === true;
  if (elided(stdout) || (stdout !== undefined && options.includes("NORMALIZE_WHITESPACE"))) {
    refuse(
      "printed text is always compared exactly",
      "Write the whole output and remove the doctest option, or write `?`.",
    );
  }
  if (!exception || !(options.includes("IGNORE_EXCEPTION_DETAIL") || elided(exception.message))) return expectation;
  return { ...expectation, result: { exception: exception.name ? { name: exception.name } : {} } };
}

/** After an error, later prompts should not fail only because a variable is missing. */
function assumeAssigned({ variables, signatures }: Session, statements: Statement[]): void {
  const targets = statements.flatMap((statement) => (statement.kind === "assign" ? statement.targets : []));
  for (const part of partsOf(targets)) {
    if (part.kind !== "name" || variables.has(part.name)) continue;
    variables.set(part.name, { name: safeName(part.name, signatures), type: { kind: "unknown" }, origin: "earlier" });
  }
}
