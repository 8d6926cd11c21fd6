import type { AnyNode, CallExpression, Function as Routine } from "acorn";
import { Positions } from "../../../base/positions.ts";
import { InputError } from "../../../base/problem.ts";
import { showThrown } from "../../../explain/ending.ts";
import { applyEdits } from "../../../source/edits.ts";
import { parseModule } from "../../../source/module.ts";
import { boundNames, nameOf, namesScopedTo } from "../../../source/scope.ts";
import { rootOf } from "../../../source/test-code.ts";
import { holds, isFunction, walk } from "../../../source/tree.ts";
import { itemsOf, keysOf, kindOf, withItems, type Value } from "../../../values/value.ts";
import { writeValue } from "../../cases/value.ts";
import type { Rehearsal } from "../solution/rehearsal.ts";
import { asserts, bodyOf, declaredBy, readBy, statementOf, textOf, type Piece } from "./code.ts";
import { COLLECTOR, HOOKS, SUITES, TESTS } from "./collector.ts";
import type { Unlinked } from "./imports.ts";

const MAX_TESTS = 2000;
const COLLECT_MS = 10_000;

/** Something of the suite that the spec goes without. */
export interface Loss {
  line?: number | undefined;
  message: string;
}

/** One run of a test, with all that it needs from around it. */
export interface Test {
  /** Its `describe`s, outermost first. */
  path: string[];
  name: string;
  line: number;
  /** The shared statements that it needs, and its hooks. */
  setup: Piece[];
  /** Those of `setup` that run once for several tests, and declare what no hook sets anew. */
  shared: Piece[];
  body: Piece[];
  /** Why it cannot be a case. */
  refusal?: string | undefined;
}

/** A call of `test` or of a hook. */
interface Site {
  call: CallExpression;
  callback: (Routine & AnyNode) | undefined;
  /** Innermost first. */
  around: AnyNode[];
}

export async function collectTests(
  file: string,
  { text, foreign }: Unlinked,
  rehearsal: Rehearsal,
): Promise<{ tests: Test[]; losses: Loss[] }> {
  const positions = new Positions(file, text);
  const lineOf = (node: AnyNode): number => positions.place(node.start).line;
  const { tree } = parseModule("suite.ts", text);
  const sites = sitesIn(tree);
  const edits = sites.flatMap(({ callback, around }, at) => {
    if (!callback) return [];
    const parameters = callback.params.map((parameter) => textOf(text, parameter)).join(", ");
    const bound = [...new Set([callback, ...around].flatMap(boundBy))].join(", ");
    return { start: callback.start, end: callback.end, text: `{ at: ${at}, open: (${parameters}) => ({ ${bound} }) }` };
  });
  const absent = [...foreign.keys()].map((name) => `let ${name};`).join("");
  const suite = `await (async () => {${absent}\n${applyEdits(text, edits)}\n})();`;
  const script = `await (async () => { const $offered = ${JSON.stringify(rehearsal.solution.names)};${COLLECTOR}${suite}\nreturn $collected() })()`;
  const outcomes = await rehearsal.outcomes([[script]], COLLECT_MS).catch((error: unknown) => {
    if (!(error instanceof InputError) || error.problems[0]?.file === undefined) throw error;
    throw new InputError({ file, message: `its tests could not be listed: ${error.problems[0].message}` });
  });
  const ending = outcomes[0]?.[0]?.ending;
  if (ending?.kind !== "returned") {
    const cause =
      ending?.kind === "threw"
        ? showThrown(ending.error)
        : ending?.kind === "missing"
          ? `the solution does not define ${ending.name}`
          : "it did not finish";
    throw new InputError({ file, message: `its tests could not be listed: ${cause}` });
  }
  const found = itemsOf(ending.value);
  if (found.length > MAX_TESTS)
    throw new InputError({ file, message: `it has more than the limit of ${MAX_TESTS} tests` });

  const siteOf = (opened: Value): Site => sites[field(opened, "at") as number] as Site;
  const piecesOf = (opened: Value): Piece[] => {
    const { callback } = siteOf(opened);
    return callback ? bodyOf(text, callback.body, lineOf) : [];
  };
  const isShared = (statement: AnyNode): boolean => !sites.some(({ around }) => around.includes(statement));
  const runs = found.filter((each) => field(each, "at") !== null);
  const tests = runs.map((run): Test => {
    const { call, callback, around } = siteOf(run);
    const before = itemsOf(field(run, "before"));
    const after = itemsOf(field(run, "after")).filter((hook) => asserts(siteOf(hook).call));
    const [hooks, body] = [before.flatMap(piecesOf), [run, ...after].flatMap(piecesOf)];
    const bound = boundIn(run, lineOf(call));
    const scopes = [...(callback ? [callback] : []), ...around].flatMap((node): Piece[][] => {
      if (node.type !== "Program" && node.type !== "BlockStatement")
        return [bound.filter(({ name }) => boundBy(node).includes(name))];
      const block = { ...node, type: "BlockStatement", body: (node.body as AnyNode[]).filter(isShared) };
      return [bodyOf(text, block as AnyNode, lineOf)];
    });
    const setup = [...neededBy([...hooks, ...body], scopes, rehearsal.solution.names), ...hooks];
    const renewed = before
      .filter((hook) => rootOf(siteOf(hook).call.callee) === "beforeEach")
      .flatMap(piecesOf)
      .flatMap(({ code }) => readBy(code));
    const shared = setup.filter(
      (piece) => !hooks.includes(piece) && declaredBy(piece).some((name) => !renewed.includes(name)),
    );
    const unwritten = bound.find((piece) => !piece.isWritten && setup.includes(piece));
    const isInverted = holds(call.callee, (node) => /^fail(s|ing)$/.test(nameOf(node) ?? ""));
    const refusal =
      (isInverted && "it is meant to fail") ||
      (unwritten &&
        field(run, "isRow") !== true &&
        callback?.params.length &&
        `it takes the argument ${unwritten.name} from the framework`) ||
      (unwritten && `the value of ${unwritten.name} cannot be written as text`) ||
      undefined;
    const [path, name] = [field(run, "path") as string[], field(run, "name") as string];
    return { path, name, line: lineOf(call), setup, shared, body, refusal };
  });

  const reached = new Set(runs.map(siteOf));
  const losses: Loss[] = [
    ...found
      .flatMap((each) => field(each, "broken") ?? [])
      .map((cause) => ({ message: `a describe threw, in ${cause as string}` })),
    ...sites
      .filter((site) => !reached.has(site) && !(site.callback && HOOKS.includes(rootOf(site.call.callee) ?? "")))
      .map(({ call, callback }) => ({
        line: lineOf(call),
        message: `this is left out: ${callback ? "the suite never comes to it" : "it has no function, or none that is written in place"}`,
      })),
    ...tree.body
      .filter(
        (statement) =>
          statement.type === "ExpressionStatement" && /^(vi|jest)$/.test(rootOf(statement.expression) ?? ""),
      )
      .map((statement) => ({ line: lineOf(statement), message: "this call of the framework is left out" })),
  ];
  return { tests, losses };
}

function sitesIn(tree: AnyNode): Site[] {
  const words = new Set([...TESTS, ...HOOKS]);
  const parents = new Map<AnyNode, AnyNode | undefined>();
  const sites: Site[] = [];
  const isTest = (node: AnyNode): boolean =>
    node.type === "ConditionalExpression"
      ? isTest(node.consequent)
      : node.type !== "CallExpression" && TESTS.includes(rootOf(node) ?? "");
  walk(tree, (node, parent) => {
    parents.set(node, parent);
    if (node.type === "VariableDeclarator" && node.init && isTest(node.init)) words.add(nameOf(node.id) ?? "");
    if (node.type !== "CallExpression" || !words.has(rootOf(node.callee) ?? "")) return true;
    // The `test` of `for (const test of table)` is no test.
    const around: AnyNode[] = [];
    for (let outer = parent; outer; outer = parents.get(outer)) around.push(outer);
    if (around.flatMap(boundBy).includes(rootOf(node.callee) ?? "") || SUITES.includes(nameOf(node.callee) ?? ""))
      return true;
    sites.push({ call: node, callback: (node.arguments as AnyNode[]).find(isFunction), around });
    return false;
  });
  return sites;
}

/** The variables that get their values from outside the text: parameters, and those of a loop. */
function boundBy(node: AnyNode): string[] {
  if (isFunction(node)) return node.params.flatMap(boundNames);
  return node.type.startsWith("For") ? namesScopedTo(node) : [];
}

function field(object: Value, key: string): Value {
  return itemsOf(object)[keysOf(object).indexOf(key)] ?? null;
}

function boundIn(run: Value, line: number): (Piece & { name: string; isWritten: boolean })[] {
  const withCode = (value: Value): Value => {
    const source = field(value, "$code");
    if (typeof source === "string") return { t: "function", source };
    return /^(array|object)$/.test(kindOf(value)) ? withItems(value, itemsOf(value).map(withCode)) : value;
  };
  const bound = field(run, "bound");
  return (keysOf(bound) as string[]).map((name) => {
    const value = withCode(field(bound, name));
    const isAbsent =
      field(run, "isRow") !== true && kindOf(value) === "undefined" && /^(done|ctx|context|t)$/.test(name);
    const text = isAbsent ? undefined : writeValue(value, "typescript");
    return { name, line, code: `const ${name} = ${text}`, isWritten: text !== undefined };
  });
}

/** Of the statements around a test, innermost first, those that declare or change what it reads. */
function neededBy(own: Piece[], scopes: Piece[][], offered: readonly string[]): Piece[] {
  const needed = new Set<string>();
  const declared = new Set<string>();
  for (const piece of own) {
    for (const name of readBy(piece.code)) if (!declared.has(name)) needed.add(name);
    for (const name of declaredBy(piece)) declared.add(name);
  }
  const variables = new Set(scopes.flat().flatMap(declaredBy));
  const kept: Piece[] = [];
  for (const scope of scopes) {
    const isNeeded = (piece: Piece): boolean => {
      const [declares, reads] = [declaredBy(piece), readBy(piece.code)];
      if (declares.length > 0) return declares.some((name) => needed.has(name));
      if (reads.some((name) => [...SUITES, "expect", "vi", "jest"].includes(name))) return false;
      return reads.some((name) => (variables.has(name) ? needed.has(name) : offered.includes(name)));
    };
    let chosen: Piece[] = [];
    for (let size = -1; size < chosen.length;) {
      size = chosen.length;
      chosen = scope.filter(isNeeded);
      for (const name of chosen.flatMap(({ code }) => readBy(code))) needed.add(name);
    }
    for (const name of scope.flatMap(declaredBy)) needed.delete(name);
    // A function declaration can be called from above it.
    const isHoisted = (piece: Piece): boolean => statementOf(piece)?.type === "FunctionDeclaration";
    kept.unshift(...chosen.filter(isHoisted), ...chosen.filter((piece) => !isHoisted(piece)));
  }
  return kept;
}
