import { posix } from "node:path";
import type { Options, Property } from "../../model/plan.ts";
import { toCode } from "../../notations/typescript/code.ts";
import { lastExpression, statementsToJavaScript } from "../../notations/typescript/expression.ts";
import { parseSnippet } from "../../notations/typescript/snippet.ts";
import { awaitingTicks } from "../../notations/typescript/ticks.ts";
import type { SpecProperty, SpecTab } from "../../spec/schema.ts";
import { needReference, scopeOf, type Context } from "../planning/context.ts";
import { readCode, readFormula } from "../planning/formula.ts";
import { inherit, nameOf } from "../planning/options.ts";
import { byPath } from "../planning/paths.ts";

export const DEFAULT_RUNS = 100;

export function planProperties(context: Context, { properties = [] }: SpecTab, options: Options): Property[] {
  return properties.map((property) => planProperty(context, property, options));
}

function planProperty(context: Context, own: SpecProperty, outer: Options): Property {
  const { findings, origins } = context;
  const node = origins.nodeOf(own);
  const options = inherit(context, outer, own);
  const given = planGiven(context, own.given ?? {});
  const call = planCall(context, own, new Set(given.flatMap(({ names }) => names)));
  const law = readFormula(context, own, "expect");
  const stdin = readFormula(context, own, "stdin");
  const args = readFormula(context, own, "args");
  const writes = [...new Set(own.writes?.map(posix.normalize))];
  if (origins.isWhole(own)) {
    if ((own.call ?? own.stdin ?? own.args ?? Object.keys(own.files ?? {})[0]) === undefined) {
      const remedy = "Add `call`. To run the submission as a program, add `stdin`, `args` or `files`.";
      findings.add(node, "this property has nothing to run", remedy);
    }
    if (own.expect === undefined) needReference(context, "a property without `expect`", "add `expect`", node);
    else if (writes.length > 0) needReference(context, "`writes`", "remove it", origins.keyOf(own, "writes"));
  }
  return {
    kind: "property",
    line: findings.place(node).line,
    ...nameOf(own),
    options,
    runs: own.runs ?? DEFAULT_RUNS,
    given,
    ...(call && { call }),
    ...(law && { law }),
    files: byPath(context, own.files, (formulas, name) => readFormula(context, formulas, name)),
    ...(stdin && { stdin }),
    ...(args && { args }),
    writes,
  };
}

function planCall(context: Context, own: SpecProperty, variables: Set<string>): Property["call"] {
  return readCode(context, own, "call", (shown) => {
    const javascript = statementsToJavaScript(shown);
    if (parseSnippet(javascript).body.length === 0 || (own.expect !== undefined && !lastExpression(javascript))) {
      return context.findings.add(context.origins.nodeOf(own, "call"), '"call" must end with an expression');
    }
    const scope = scopeOf(context, variables);
    return { shown, code: toCode(awaitingTicks(javascript, scope), scope) };
  });
}

export function planGiven(context: Context, given: Record<string, string>): Property["given"] {
  const seen = new Set<string>();
  return Object.keys(given).flatMap((key) => {
    const report = (message: string, remedy: string): undefined =>
      context.findings.add(context.origins.keyOf(given, key), message, remedy);
    const names = key
      .replace(/^\[(.*,.*)\]$/, "$1")
      .split(",")
      .map((name) => name.trim());
    if (!names.every(isVariableName)) {
      report(`"${key}" is not a name for a variable`, "Write one name, or `a, b` to take a tuple apart.");
    }
    for (const name of names) {
      if (seen.has(name)) report(`${name} is given twice`, "Rename one.");
      seen.add(name);
    }
    const arbitrary = readFormula(context, given, key);
    return arbitrary ? [{ names, arbitrary }] : [];
  });
}

function isVariableName(name: string): boolean {
  if (!/^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name)) return false;
  try {
    parseSnippet(`"use strict"; let ${name};`);
    return true;
  } catch {
    return false;
  }
}
