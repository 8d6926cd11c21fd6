import type { Sources } from "../../base/sources.ts";
import { readSignatures } from "../../source/types/signatures.ts";
import { NotationError, type Prompt, type Translate, type Translation } from "../notation.ts";
import { expectsMissingItem, printsAValue, readExpectation } from "./expected.ts";
import type { Expression, Statement } from "./syntax/ast.ts";
import { parseExpression, parseStatements } from "./syntax/parse.ts";
import { namesException, startsTraceback } from "./traceback.ts";
import { declaredName } from "./translate/calls.ts";
import { partsOf, safeName, type Context } from "./translate/context.ts";
import { DictForms } from "./translate/dicts.ts";
import { read } from "./translate/expressions.ts";
import { layOut, translatePrompt } from "./translate/statements.ts";
import { refuse, type Pair } from "./translate/term.ts";

/** Reads Python doctests. The function that it returns starts a case. */
export function pythonNotation(reference: Sources | undefined): (prompts?: readonly Prompt[]) => Translate {
  const signatures = readSignatures(reference);
  return (prompts = []) => {
    const parsed = new Map<Prompt, Parsed>();
    const parse = (prompt: Prompt): Parsed =>
      parsed.get(prompt) ?? (parsed.set(prompt, parsePrompt(prompt)).get(prompt) as Parsed);
    const treeOf = (prompt: Prompt): Expression[] => partsOf(unlessRefused(() => parse(prompt).statements) ?? []);
    const valueOf = ({ below }: Prompt): Expression[] =>
      partsOf(unlessRefused(() => parseExpression(below.join("\n"))) ?? []);
    const trees = prompts.flatMap(treeOf);
    const withDigits = new Set(
      prompts.filter((prompt) => holdsText(valueOf(prompt), /(?<![\p{L}\d])\d/u) || holdsText(treeOf(prompt), /^\d+$/)),
    );
    const shared = { signatures, forms: new DictForms(), keysAreNumbers: false };
    const start = (): Translate => {
      const session: Session = { ...shared, variables: new Map(), imported: new Set() };
      return (prompt) => {
        const { statements, options } = parse(prompt);
        // A result that is kept for later goes by the whole case.
        session.keysAreNumbers =
          statements.at(-1)?.kind === "expression" && prompt.below.length > 0
            ? !withDigits.has(prompt)
            : withDigits.size === 0;
        try {
          return translate(session, statements, prompt, options);
        } catch (error) {
          if (error instanceof NotationError) assumeAssigned(session, statements);
          throw error;
        }
      };
    };
    const rehearse = start();
    if (trees.some((part) => /dict|comprehension/.test(part.kind) || (part.kind === "name" && part.name === "dict")))
      for (const prompt of prompts) unlessRefused(() => rehearse(prompt));
    return start();
  };
}

type Session = Pick<Context, "signatures" | "variables" | "imported" | "forms" | "keysAreNumbers">;
type Parsed = { statements: Statement[]; options: string[] };

function holdsText(parts: Expression[], pattern: RegExp): boolean {
  return parts.some((part) => part.kind === "string" && pattern.test(part.value));
}

/** A mistake is reported when its prompt is translated in earnest. */
function unlessRefused<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof NotationError) return undefined;
    throw error;
  }
}

function parsePrompt({ source }: Prompt): Parsed {
  const directives = Array.from(source.matchAll(/#\s*doctest:([^\n'"]*)$/gm), (match) => match[1] ?? "");
  const options: string[] = directives.join(" ").match(/(?<=\+)\w+/g) ?? [];
  return { options, statements: options.includes("SKIP") ? [] : parseStatements(source) };
}

function contextFor(session: Session, rebuilds: boolean, raises = false): Context {
  const findings = { prints: false, rebuilt: rebuilds ? [] : undefined };
  return { ...session, variables: new Map(session.variables), findings, raises, read };
}

function translate(session: Session, written: Statement[], { source, below }: Prompt, options: string[]): Translation {
  const statements = withoutPrint(session, written, below);
  const isMissing = expectsMissingItem(contextFor(session, false), statements, below);
  const raises = !isMissing && below.some((line) => startsTraceback(line) || namesException(line));
  let context = contextFor(session, true, raises);
  let translated = translatePrompt(context, statements);
  // A variable that has to be rebuilt for a call is rebuilt first, and the prompt is read again in that light.
  const rebuilt = new Map(context.findings.rebuilt?.reverse().map((change) => [change.variable, change]));
  const prelude: Pair[] = [...rebuilt.values()];
  if (prelude.length > 0) {
    for (const [name, { type }] of rebuilt) {
      session.variables.set(name, { name: safeName(name, session.signatures), type, origin: "earlier" });
    }
    context = contextFor(session, false, raises);
    translated = translatePrompt(context, statements);
  }
  for (const [name, variable] of context.variables) {
    session.variables.set(name, variable.origin === "prompt" ? { ...variable, origin: "earlier" } : variable);
  }
  const all = [...prelude, ...translated.statements];
  const shown = all.length > 0 ? layOut(all, "ts") : `// ${source.trim().split("\n")[0]?.replace(/^#\s*/, "")}`;
  const expectation = options.includes("SKIP")
    ? {}
    : isMissing
      ? { result: { value: "undefined" } }
      : readExpectation(context, translated.value, below);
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
