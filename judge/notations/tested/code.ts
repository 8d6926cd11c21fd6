import type { Code } from "../../model/code.ts";
import { applyEdits, type Edit } from "../../source/edits.ts";
import { outerNames, type NameUse, boundNames, declaredNames } from "../../source/scope.ts";
import { NotationError } from "../notation.ts";
import { toCode } from "../typescript/code.ts";
import { expressionToJavaScript, statementsToJavaScript } from "../typescript/expression.ts";
import { parseSnippet } from "../typescript/snippet.ts";
import { camelCase, SUBMISSION, translatePython, type Names } from "./notation.ts";

/** Code of a suite as JavaScript, before the names of its context are settled. */
export interface Snippet {
  javascript: string;
  hasValue: boolean;
  isVerbatim: boolean;
  /** Where it takes a name from the submission. */
  members: Edit[];
  /** Its other free names. */
  uses: NameUse[];
}

/** What TESTed's own harness has in scope. */
const PROVIDED = new Map([
  ["fs", 'require("fs")'],
  ["__dirname", "process.cwd()"],
]);

/**
 * The code of one context. In TESTed its variables and the submission's names are apart, and in a plan they share
 * one scope. So all code is read first, and then `compile` renames the variables that would clash.
 */
export class ContextCode implements Names {
  readonly assigned = new Set<string>();
  private readonly variables = new Set<string>();
  private readonly reassigned = new Set<string>();
  private readonly wanted = new Set<string>();
  private readonly declaredSoFar = new Set<string>();

  constructor(private readonly namespace: string) {}

  isNamespace(name: string): boolean {
    return [SUBMISSION, "submission", camelCase(this.namespace)].includes(name) && !this.variables.has(name);
  }

  readPython(source: string): Snippet {
    const { javascript, hasValue } = translatePython(source, this);
    return this.read(javascript, hasValue, false);
  }

  readVerbatim(source: string, hasValue: boolean): Snippet {
    if (!hasValue) return this.read(statementsToJavaScript(source.trim()), false, true);
    const expression = expressionToJavaScript(source);
    return this.read(/^(\{|function\b|class\b)/.test(expression) ? `(${expression})` : expression, true, true);
  }

  /** Takes the snippets in the order in which they run. */
  compile({ javascript, hasValue, isVerbatim, members, uses }: Snippet): { shown: string; code: Code } {
    const renamed = applyEdits(javascript, [...members, ...uses.flatMap((use) => this.avoidClash(use))]);
    const isConstant = !isVerbatim && !this.reassigned.has(/^let (\S+)/.exec(javascript)?.[1] ?? "");
    const shown = isConstant ? renamed.replace(/^let /, "const ") : renamed;
    // An empty last statement keeps a promise from being awaited, which TESTed leaves to verbatim code itself.
    const source = isVerbatim && !hasValue ? `${shown}\n;;` : shown;
    if (isVerbatim && outerNames(parseSnippet(source)).length < members.length + uses.length) {
      const remedy = "Rename the parameter or the local variable.";
      throw new NotationError("a local name here hides the submission's name that this code uses", { remedy });
    }
    const code = toCode(source, { variables: this.declaredSoFar, asksFor: (name) => this.wanted.has(name) });
    for (const name of code.declares) this.declaredSoFar.add(name);
    const others = code.needs.filter((name) => !this.wanted.has(name));
    const provided = others.filter((name) => PROVIDED.has(name));
    const isAtHand = (name: string): boolean => PROVIDED.has(name) || this.variables.has(name) || name in globalThis;
    const needs = code.needs.filter((name) => !(others.includes(name) && isAtHand(name)));
    const body = provided.map((name) => `const ${name} = ${PROVIDED.get(name)};`).join("") + code.body;
    // TESTed runs its code as a loose script.
    return {
      shown,
      code: { ...code, strict: undefined, needs, body, ...(provided.length > 0 && { effects: undefined }) },
    };
  }

  private read(javascript: string, hasValue: boolean, isVerbatim: boolean): Snippet {
    const program = parseSnippet(javascript);
    // The key and the value of `{ name }` can be listed twice.
    const all = [...new Map(outerNames(program).map((use) => [use.node.start, use])).values()];
    for (const name of program.body.flatMap(declaredNames)) this.variables.add(name);
    for (const { node, parent } of all) {
      if (parent?.type !== "AssignmentExpression" || !boundNames(parent.left).includes(node.name)) continue;
      this.variables.add(node.name);
      this.reassigned.add(node.name);
    }
    const members = all.filter(({ node }) => this.isNamespace(node.name)).map(memberOf);
    for (const { text } of members) this.wanted.add(text);
    return { javascript, hasValue, isVerbatim, members, uses: all.filter(({ node }) => !this.isNamespace(node.name)) };
  }

  private avoidClash({ node: { name, start, end }, parent }: NameUse): Edit[] {
    if (!this.wanted.has(name) || !(this.variables.has(name) || name in globalThis)) return [];
    let text = this.variables.has(name) ? `${name}_` : `globalThis.${name}`;
    while (this.variables.has(text) || this.wanted.has(text)) text += "_";
    return [{ start, end, text: parent?.type === "Property" && parent.shorthand ? `${name}: ${text}` : text }];
  }
}

function memberOf({ node, parent }: NameUse): Edit {
  if (parent?.type === "MemberExpression" && parent.object === node) {
    const { start, end, computed, property } = parent;
    if (!computed && property.type === "Identifier") return { start, end, text: property.name };
    if (property.type === "Literal" && /^[a-z_$][\w$]*$/i.test(String(property.value)))
      return { start, end, text: String(property.value) };
  }
  throw new NotationError(`"${node.name}" can only be used to name a part of the submission`, {
    remedy: `Write ${node.name}.name for each function, class or variable.`,
  });
}
