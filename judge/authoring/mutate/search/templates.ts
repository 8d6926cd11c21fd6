import { runInNewContext } from "node:vm";
import type { AnyNode } from "acorn";
import { spellings } from "../../../base/names.ts";
import { DEFAULT_OPTIONS } from "../../../model/options.ts";
import type { Case, Step } from "../../../model/plan.ts";
import { statementsToJavaScript } from "../../../notations/typescript/expression.ts";
import { parseSnippet } from "../../../notations/typescript/snippet.ts";
import { calleesIn } from "../../../source/calls.ts";
import { parseModule, type ParsedModule } from "../../../source/module.ts";
import { nameOf, outerNames } from "../../../source/scope.ts";
import { isFunction, walk } from "../../../source/tree.ts";
import type { Parameter, Signatures, Type } from "../../../source/types/signatures.ts";
import { UNKNOWN } from "../../../source/types/types.ts";
import { encode } from "../../../values/encode.ts";
import type { Value } from "../../../values/value.ts";

/** A case with holes where its arguments stood. */
export interface Template {
  /** JavaScript in pieces; a number is a hole. None for a program. */
  steps: { pieces: (string | number)[]; isJudged: boolean }[];
  /** For each hole. Those of a program are its input and its arguments. */
  types: Type[];
  /** What the cases put in the holes. */
  seeds: Value[][];
  /** Gives the files, the options, and for calls the input. */
  like: Case;
}

const MAX_TEMPLATES = 60;
const MAX_CASES = 300;
const MAX_SEEDS = 20;
const MAX_STEPS = 12;
const MAX_SEED_LENGTH = 4000;

/** The shapes of the cases, and a call with every parameter for each of `functions`. */
export function templatesOf(
  cases: readonly Case[],
  signatures: Signatures,
  functions: readonly string[],
  usedInside: ReadonlySet<string>,
): Template[] {
  const templates = new Map<string, Template>();
  const add = (template: Template): void => {
    const key = JSON.stringify([template.steps, template.like.files]);
    const known = templates.get(key);
    if (known && known.seeds.length < MAX_SEEDS) known.seeds.push(...template.seeds);
    else if (!known && templates.size < MAX_TEMPLATES) templates.set(key, template);
  };
  const usable = cases.filter((item) => !item.before && !item.options.check && !item.steps.some(({ check }) => check));
  const stride = Math.ceil(usable.length / MAX_CASES);
  for (const like of usable.filter((_, index) => index % stride === 0)) {
    if (!like.steps[0]?.code) {
      if (like.stdin.length <= MAX_SEED_LENGTH) add({ steps: [], types: [], seeds: [[like.stdin, like.args]], like });
      continue;
    }
    const usesVariables = ({ code }: Step): boolean => (code?.reads.length ?? 0) + (code?.declares.length ?? 0) > 0;
    const sequence = like.steps.filter(usesVariables).slice(0, MAX_STEPS);
    for (const steps of [...like.steps.filter((step) => !usesVariables(step)).map((step) => [step]), sequence]) {
      const template = steps.length > 0 ? punch(steps, like, signatures) : undefined;
      if (template) [template, ...withUntestedMethods(template, signatures, usedInside)].forEach(add);
    }
  }
  for (const name of functions) {
    const uses = ({ steps }: Case): boolean => steps.some(({ code }) => code?.needs.flatMap(spellings).includes(name));
    const like = usable.find(uses) ?? {
      kind: "case",
      line: 1,
      options: DEFAULT_OPTIONS,
      files: {},
      stdin: "",
      args: [],
      steps: [],
    };
    const call = callWithHoles(name, signatures.functions.get(name)?.parameters ?? [], 0);
    if (usable.some(uses) || !cases.some(uses)) add({ steps: [call.step], types: call.types, seeds: [], like });
  }
  return [...templates.values()];
}

function callWithHoles(
  callee: string,
  parameters: readonly Parameter[],
  first: number,
): { step: Template["steps"][number]; types: Type[] } {
  const fixed = parameters.filter(({ rest }) => !rest);
  const holes = fixed.flatMap((_, index) => (index > 0 ? [", ", first + index] : [first + index]));
  return { step: { pieces: [`${callee}(`, ...holes, ")"], isJudged: true }, types: fixed.map(({ type }) => type) };
}

/** A method that no step calls is put after the others, and the step that ended the case then shows its effect. */
function withUntestedMethods(template: Template, { classes }: Signatures, usedInside: ReadonlySet<string>): Template[] {
  const modules = template.steps.map(({ pieces }) => parseModule("step.js", pieces.join("")));
  const made = modules.map((module) => instanceIn(module));
  const [variable, name = ""] = made.find(Boolean) ?? [];
  const called = modules.flatMap(calleesIn);
  const observer = template.steps.findLast(({ isJudged }) => isJudged);
  const observes =
    observer &&
    outerNames(parseModule("step.js", observer.pieces.join("")).tree).some(({ node }) => node.name === variable);
  return [...(classes.get(name)?.methods ?? [])].flatMap(([method, { parameters }]) => {
    if (called.includes(method) || usedInside.has(method)) return [];
    const { step, types } = callWithHoles(`${variable}.${method}`, parameters, template.types.length);
    const start = template.steps.slice(0, made.findIndex(Boolean) + 1);
    return [start, template.steps].map((before) => ({
      ...template,
      steps: [...before, step, ...(observer && observes ? [observer] : [])],
      types: [...template.types, ...types],
      seeds: [...template.seeds],
    }));
  });
}

/** The first variable that is given a new instance, and its class. */
function instanceIn({ tree }: ParsedModule): [variable: string, name: string] | undefined {
  let found: [string, string] | undefined;
  walk(tree, (node, parent) => {
    const target =
      parent?.type === "VariableDeclarator" ? parent.id : parent?.type === "AssignmentExpression" && parent.left;
    if (node.type === "NewExpression" && target && target.type === "Identifier")
      found ??= [target.name, nameOf(node.callee) ?? ""];
  });
  return found;
}

/** Undefined if the steps are not plain enough to take apart. */
function punch(steps: readonly Step[], like: Case, signatures: Signatures): Template | undefined {
  const [types, seed]: [Type[], Value[]] = [[], []];
  try {
    const punched = steps.map(({ shown, expected, ask }) => {
      const javascript = statementsToJavaScript(shown).replace(/;$/, "");
      const pieces: (string | number)[] = [];
      let position = 0;
      for (const { node, type } of holesIn(javascript, signatures)) {
        pieces.push(javascript.slice(position, node.start), seed.length);
        seed.push(encode(runInNewContext(`(${javascript.slice(node.start, node.end)})`, { Set, Map })));
        types.push(type);
        position = node.end;
      }
      const isJudged = ask !== undefined || Object.keys(expected).length > 0;
      return { pieces: [...pieces, javascript.slice(position)], isJudged };
    });
    return JSON.stringify(seed).length <= MAX_SEED_LENGTH ? { steps: punched, types, seeds: [seed], like } : undefined;
  } catch {
    return undefined;
  }
}

/** The arguments and initial values that are plain data, in the order of the text. */
function holesIn(javascript: string, signatures: Signatures): { node: AnyNode; type: Type }[] {
  const holes: { node: AnyNode; type: Type }[] = [];
  walk(parseSnippet(javascript), (node, parent) => {
    const isCall = parent?.type === "CallExpression" || parent?.type === "NewExpression";
    const index = isCall ? (parent.arguments as AnyNode[]).indexOf(node) : -1;
    const isInitial = parent?.type === "VariableDeclarator" && parent.init === node;
    if ((index < 0 && !isInitial) || !isData(node, javascript)) return !isFunction(node);
    const callee = isCall ? javascript.slice(parent.callee.start, parent.callee.end) : "";
    holes.push({ node, type: parametersOf(callee, signatures)?.[index]?.type ?? UNKNOWN });
    return false;
  });
  return holes.sort((a, b) => a.node.start - b.node.start);
}

function isData(node: AnyNode, javascript: string): boolean {
  let isPlain = true;
  walk(node, (part) => {
    isPlain &&= /^(Literal|Identifier|Property|(Array|Object|Unary|New)Expression)$/.test(part.type);
  });
  const names = isPlain ? outerNames(parseSnippet(`(${javascript.slice(node.start, node.end)})`)) : [];
  return isPlain && names.every((use) => /^(Set|Map|Infinity|NaN|undefined)$/.test(use.node.name));
}

function parametersOf(callee: string, { functions, classes }: Signatures): Parameter[] | undefined {
  const names = spellings(callee.split(".").at(-1) ?? "");
  const owners = callee.includes(".") ? [...classes.values()].map(({ methods }) => methods) : [functions, classes];
  return owners.flatMap((owner) => names.flatMap((name) => owner.get(name) ?? []))[0]?.parameters;
}
