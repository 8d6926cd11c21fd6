import type { AnyNode } from "acorn";
import type { Code } from "../../model/code.ts";
import type { Step } from "../../model/plan.ts";
import { NotationError, type Translate } from "../../notations/notation.ts";
import { splitTranscript, type PlacedPrompt } from "../../notations/transcript.ts";
import { toCode, type Scope } from "../../notations/typescript/code.ts";
import { awaitingTicks } from "../../notations/typescript/ticks.ts";
import { lastExpression } from "../../notations/typescript/expression.ts";
import { parseSnippet } from "../../notations/typescript/snippet.ts";
import { holds, isFunction } from "../../source/tree.ts";
import type { YamlNode } from "../../spec/nodes.ts";
import { CURLY_QUOTE, STRAIGHTEN } from "../../spec/yaml-traps.ts";
import { needReference, scopeOf, type Context } from "../planning/context.ts";
import { expectedValue } from "./expected.ts";

interface Session {
  context: Context;
  node: YamlNode;
  translate: Translate;
  scope: Scope & { variables: Set<string> };
}

const AS_BLOCK = "Write `|`, and below it the transcript, where each call starts with `> `.";

/** The steps of a transcript. Those with a mistake are reported and left out. */
export function planSteps(context: Context, text: string, node: YamlNode): Step[] {
  const { findings, notation } = context;
  if (node.style === "folded") {
    findings.add(node, "YAML joins the lines of a block that starts with `>`", "Start a transcript with `|`.", 0);
    return [];
  }
  const { before, prompts } = splitTranscript(text, notation);
  const stray = before.findIndex((line) => !/^\s*(\/\/|#|$)/.test(line));
  if (stray >= 0) findings.add(node, "a transcript must start with a prompt", AS_BLOCK, stray);

  const scope = scopeOf(context, new Set());
  const session = { context, node, scope, translate: context.translator(prompts) };
  const reported = findings.count;
  const steps = prompts.flatMap((prompt) => {
    try {
      return planStep(session, prompt) ?? [];
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      report(session, prompt, error);
      return [];
    }
  });
  if (steps.length === 0 && stray < 0 && findings.count === reported)
    findings.add(node, "this case has no steps", AS_BLOCK);
  for (const { code } of steps) if (code) code.needs = code.needs.filter((name) => !isDeclaredLater(name, code, scope));
  return steps;
}

/** As in a module, a function or a class may use a variable that a later step declares. */
function isDeclaredLater(name: string, { body }: Code, scope: Scope): boolean {
  if (!scope.variables.has(name) || scope.asksFor(name)) return false;
  const isRun = (node: AnyNode): boolean => !isFunction(node) && node.type !== "ClassBody";
  const [step] = parseSnippet(`async function step() {${body}\n}`).body;
  return (
    step?.type === "FunctionDeclaration" &&
    !holds(step.body, (node) => node.type === "Identifier" && node.name === name, isRun)
  );
}

function planStep({ context, node, translate, scope }: Session, prompt: PlacedPrompt): Step | undefined {
  if (prompt.source === "" && prompt.below.length === 0) return undefined;
  const { shown, javascript, stdout, result } = translate(prompt);
  if (parseSnippet(javascript).body.length === 0) {
    if (stdout === undefined && result === undefined) return undefined;
    throw new NotationError("this prompt has no code, but something is expected of it");
  }
  const code = toCode(awaitingTicks(javascript, scope), scope);
  for (const name of code.declares) scope.variables.add(name);
  const step: Step = { line: context.findings.place(node, prompt.line).line, shown, code, expected: {} };
  if (context.notation !== "typescript") step.written = prompt.source;
  if (stdout !== undefined) step.expected = { stdout, looseLineEnds: true };
  if (result === undefined) return step;

  const below = Math.max(
    0,
    prompt.below.findIndex((line) => !/^\s*(\||\/\/|$)/.test(line)),
  );
  const needs = (what: string): void => needReference(context, what, "write the value", node, prompt.belowLine + below);
  if (result === "reference") {
    needs("`?`");
    step.ask = { result: true };
  } else if ("exception" in result) {
    step.expected.exception = result.exception;
  } else if ("markup" in result) {
    if (!context.readMarkup)
      throw new NotationError("only an exercise with a document can expect markup", {
        below,
        remedy: "Add `environment: dom` at the top of the spec, or put a string in quotes.",
      });
    step.expected.value = context.readMarkup(result.markup);
  } else if (lastExpression(javascript)) {
    const expected = atLine(below, () => expectedValue(context, result.value, scope));
    if ("value" in expected) step.expected.value = expected.value;
    else {
      needs("an expected value that uses a variable");
      step.ask = { value: expected.code };
    }
  } else if (result.value !== "undefined") {
    // Node's REPL prints `undefined` under a declaration, so that alone is let through.
    const remedy = "Put the expression to test after a prompt of its own.";
    throw new NotationError("a declaration or other statement has no value to compare with", { below, remedy });
  }
  return step;
}

function atLine<Result>(below: number, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    throw error instanceof NotationError ? new NotationError(error.message, { ...error.detail, below }) : error;
  }
}

function report({ context, node, scope }: Session, prompt: PlacedPrompt, { message, detail }: NotationError): void {
  const { below, remedy } = detail;
  const first = below === undefined ? prompt.line : prompt.belowLine + below;
  const lines = below === undefined ? prompt.source.split("\n") : prompt.below.slice(below);
  // Inside straight quotes, a curly one is ordinary text.
  const curly = lines.findIndex((line) => CURLY_QUOTE.test(line.slice(0, 2000).replace(/"[^"]*"|'[^']*'/g, "")));
  if (curly >= 0) context.findings.add(node, "curly quotes do not make a string", STRAIGHTEN, first + curly);
  else context.findings.add(node, message, remedy, first);
  // Otherwise each later use of its variable would be reported too.
  const declared = /^(?:(?:const|let|var) +)?([\w$]+) *[:=]/.exec(prompt.source)?.[1];
  if (declared !== undefined) scope.variables.add(declared);
}
