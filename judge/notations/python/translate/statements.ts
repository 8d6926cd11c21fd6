import type { Statement } from "../syntax/ast.ts";
import { assign, placeOf, update, type Block } from "./assignments.ts";
import { declaredName } from "./calls.ts";
import { partsOf, safeName, type Context } from "./context.ts";
import { loopPattern, unpacked } from "./functions.ts";
import { MATH_CONSTANTS, MATH_FUNCTIONS } from "./math.ts";
import { isVoid, memberOf } from "./shapes.ts";
import { lookText, textOf } from "./strings.ts";
import { helper, iterable, refuse, truth, unbraced, type Pair, type Term } from "./term.ts";

export interface Translated {
  statements: Pair[];
  /** The last statement, if it is an expression. It is among `statements` too. */
  value?: Term;
}

export function translatePrompt(context: Context, statements: Statement[]): Translated {
  const block: Block = { context, hoisted: [], nested: false };
  const last = statements.at(-1);
  const lines = (last?.kind === "expression" ? statements.slice(0, -1) : statements).flatMap((one) =>
    translate(block, one),
  );
  const value = last?.kind === "expression" ? context.read(last.value) : undefined;
  const declarations = [...new Set(block.hoisted)].map((name) => ({
    js: `let ${name} = undefined`,
    ts: `let ${name}`,
  }));
  return {
    value,
    statements: [
      ...declarations,
      ...lines,
      ...(value ? [{ js: value.alone ?? value.js, ts: unbraced(value.ts) }] : []),
    ],
  };
}

/** One statement a line. The last gets no semicolon, as at a prompt. */
export function layOut(statements: Pair[], side: "js" | "ts", close = ""): string {
  const ended = (text: string, index: number): string =>
    text.endsWith("\n}") ? text : text + (index < statements.length - 1 ? ";" : close);
  return statements.map((statement, index) => ended(statement[side], index)).join("\n");
}

function braced(head: Pair, body: Pair[]): Pair {
  const text = (side: "js" | "ts"): string => `${head[side]} {\n${layOut(body, side, ";").replace(/^/gm, "  ")}\n}`;
  return { js: text("js"), ts: text("ts") };
}

function translate(block: Block, statement: Statement): Pair[] {
  const { context } = block;
  const inside = (body: Statement[]): Pair[] => body.flatMap((one) => translate({ ...block, nested: true }, one));
  switch (statement.kind) {
    case "expression":
      return [echoed(context, context.read(statement.value))];
    case "assign":
      return assign(block, statement);
    case "update":
      return [update(block, statement)];
    case "delete":
      return statement.targets.map((target) => placeOf(context, target).remove());
    case "for":
      return [loop(block, statement, inside)];
    case "while":
    case "if": {
      const test = truth(context.read(statement.test));
      const first = braced(
        { js: `${statement.kind} (${test.js})`, ts: `${statement.kind} (${test.ts})` },
        inside(statement.body),
      );
      if (statement.kind === "while" || statement.otherwise.length === 0) return [first];
      return [braced({ js: `${first.js} else`, ts: `${first.ts} else` }, inside(statement.otherwise))];
    }
    case "import":
      importNames(context, statement);
      return [];
    case "pass":
      return [];
    case "break":
    case "continue":
      return [{ js: statement.kind, ts: statement.kind }];
  }
}

function echoed(context: Context, value: Term): Pair {
  if (isVoid(value.type)) return { js: value.js, ts: unbraced(value.ts) };
  context.findings.prints = true;
  const ts = value.type.kind === "unknown" ? unbraced(value.ts) : `console.log(${textOf(value, "repr").ts})`;
  return { js: helper("echo", value, lookText(value.type)), ts };
}

function loop(block: Block, node: Statement & { kind: "for" }, inside: (body: Statement[]) => Pair[]): Pair {
  const { context } = block;
  const source = context.read(node.source);
  const names = partsOf(node.target).flatMap((part) => (part.kind === "name" ? [part.name] : []));
  const isKnown = (name: string): boolean => (context.variables.get(name)?.origin ?? "ended") !== "ended";
  const origins = new Map(names.map((name) => [name, context.variables.get(name)?.origin]));
  // A loop over an existing variable assigns it, as in Python.
  const reuses = names.some(isKnown);
  if (reuses)
    block.hoisted.push(...names.filter((name) => !isKnown(name)).map((name) => safeName(name, context.signatures)));
  const target = loopPattern(context, node.target, memberOf(source.type));
  const body = inside(node.body);
  for (const [name, origin] of origins) {
    const variable = context.variables.get(name);
    if (variable)
      context.variables.set(name, { ...variable, origin: !reuses ? "ended" : origin === "local" ? origin : "prompt" });
  }
  const keyword = reuses ? "" : "let ";
  const shown = braced({ js: "", ts: `for (${keyword}${target.ts} of ${iterable(source)})` }, body);
  const first = { js: `${keyword}${target.js} = ${unpacked(target, "$item")}`, ts: "" };
  const run = braced({ js: `for (const $item of ${helper("iterate", source.lazy ?? source)})`, ts: "" }, [
    first,
    ...body,
  ]);
  return { js: run.js, ts: shown.ts };
}

/** The submission's names need no import, and of Python's modules only `math` has a counterpart. */
function importNames(context: Context, { module, names }: Statement & { kind: "import" }): void {
  if (module === "math") {
    const known = [...Object.keys(MATH_CONSTANTS), ...Object.keys(MATH_FUNCTIONS)];
    for (const name of names?.includes("*") ? known : (names ?? [])) {
      if (!known.includes(name)) refuse(`cannot translate math.${name}`, "Write the value itself.");
      context.imported.add(name);
    }
  } else if (!names?.every((name) => name === "*" || declaredName(context, name))) {
    refuse(`cannot translate the module ${module}`, "Remove the import, and what uses it.");
  }
}
