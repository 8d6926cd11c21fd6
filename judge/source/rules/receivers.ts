import type { Node } from "@oxc-project/types";
import type { AnyNode, Identifier, MemberExpression } from "acorn";
import { isGlobal } from "../globals.ts";
import { importsOf } from "../imports.ts";
import { nameOf } from "../scope.ts";
import { isFunction } from "../tree.ts";
import { keyName, nodesIn } from "../typed.ts";
import { bare, isClass, memberName, scopeOf, type Code, type Definition, type Definitions } from "./definitions.ts";
import { Habits } from "./habits.ts";
import { COPIERS, isStandardClass, standardMembers } from "./standard.ts";

/** A class or an object of the program, or something of the language. Undefined when the code does not show it. */
type Origin = Definition | "standard" | undefined;

export interface Targets {
  members: Definition[];
  /** `named`: they have its name, which nothing of the language has. `unknown`: it may as well be the language's own. */
  by: "receiver" | "named" | "unknown";
}

const MAX_STEPS = 4;
const STANDARD_TYPES = /^TS(Array|Tuple)Type$|^TS(String|Number)Keyword$|^TSTypeOperator$/;

/** Tells which methods `a.b` may mean, from what is written about `a`. */
export class Receivers {
  /** For each name of a field: its types, and what is put in it. */
  private readonly fields = new Map<string, [AnyNode, Code][]>();

  private readonly habits: Habits;

  constructor(private readonly definitions: Definitions) {
    this.habits = new Habits(definitions);
    for (const code of definitions.codes) {
      for (const node of code.outline.nodes) {
        const [name, ...signs] = fieldAt(node);
        if (name === undefined) continue;
        if (!this.fields.has(name)) this.fields.set(name, []);
        for (const sign of signs) if (sign) this.fields.get(name)?.push([sign as AnyNode, code]);
      }
    }
  }

  /** `name` is for a member that the language calls, such as an iterator. */
  targetsOf(access: Pick<MemberExpression, "object">, code: Code, name = memberName(access as AnyNode) ?? ""): Targets {
    const { definitions, habits } = this;
    const members = definitions.called(name, "member");
    const origin = this.originOf(access.object, code, 0);
    if (origin === "standard") return { members: [], by: "receiver" };
    const owners = origin ? this.lineOf(origin) : [];
    for (const owner of access.object.type === "Super" ? owners.slice(1) : owners) {
      const own = members.filter((member) => definitions.ownerOf(member) === owner);
      if (own.length > 0) return { members: own, by: "receiver" };
    }
    if (access.object.type === "Super") return { members: [], by: "receiver" };
    if (!origin && habits.has("standard", access.object, code)) return { members: [], by: "receiver" };
    // `this.left.depth()` in `depth`, where there may be no `left`, is the next node of the same class.
    const self = this.selfAt(access.object, code);
    const siblings = self ? members.filter((member) => definitions.ownerOf(member) === self) : [];
    if (siblings.length > 0 && habits.has("optional", access.object, code) && !standardMembers().has(name))
      return { members: siblings, by: "receiver" };
    // `this.items.push(x)` in the only `push`: as a call of itself it would never end.
    const isUnguardedSelf =
      members.length === 1 &&
      members[0] === this.memberAround(access.object, code) &&
      !habits.has("optional", access.object, code);
    if (
      standardMembers().has(name) &&
      isUnguardedSelf &&
      this.isFieldOrParameter(access.object, members[0] as Definition)
    )
      return { members: [], by: "receiver" };
    if (standardMembers().has(name) && !this.isModule(access.object, code))
      return { members: members.filter((member) => this.isOfInstances(member)), by: "unknown" };
    // `helpers.merge` for a whole module that was imported.
    const exported = this.isModule(access.object, code)
      ? [...definitions.called(name, "export"), ...definitions.called(name, "variable")]
      : [];
    const others = exported.filter((each) => each.code !== code && !each.code.outline.routineOf(each.node));
    return { members: [...members, ...others], by: "named" };
  }

  private memberAround(node: AnyNode, code: Code): Definition | undefined {
    let outer = this.definitions.around(node, code);
    while (outer && outer.sort !== "member") outer = this.definitions.around(code.outline.parentOf(outer.node), code);
    return outer;
  }

  private isFieldOrParameter(node: AnyNode, { value, code }: Definition): boolean {
    if (node.type === "MemberExpression") return node.object.type === "ThisExpression";
    return node.type === "Identifier" && scopeOf(node.name, node, code) === value;
  }

  private isModule(node: AnyNode, code: Code): boolean {
    const offsets = importsOf(code.module).map(({ offset }) => offset);
    const meant = node.type === "Identifier" ? this.definitions.meantBy(node, code) : [];
    return meant.some(
      ({ node: { start, end }, code: own }) => own === code && offsets.some((at) => at >= start && at < end),
    );
  }

  /** A member of an object at the top level, such as an export, is only called by way of that object's name. */
  private isOfInstances({ node, code }: Definition): boolean {
    const target =
      node.type === "AssignmentExpression" && node.left.type === "MemberExpression" ? node.left.object : undefined;
    return "static" in node
      ? !node.static
      : nameOf(target) === "prototype" || code.outline.routineOf(node) !== undefined;
  }

  /** The class, and those that it extends. */
  private lineOf(owner: Definition): Definition[] {
    const line = new Set([owner]);
    for (const { value, code } of line) {
      const parent = isClass(value) && value.superClass?.type === "Identifier" ? value.superClass : undefined;
      for (const each of parent ? this.definitions.meantBy(parent, code) : []) line.add(each);
    }
    return [...line];
  }

  private originOf(outer: AnyNode, code: Code, steps: number): Origin {
    const node = bare(outer);
    if (steps > MAX_STEPS) return undefined;
    if (/^(ArrayExpression|TemplateLiteral)$/.test(node.type)) return "standard";
    if (node.type === "Literal") return node.value === null ? undefined : "standard";
    if (node.type === "ThisExpression" || node.type === "Super") return this.selfAt(node, code);
    if (node.type === "NewExpression") return this.originOf(node.callee, code, steps + 1);
    if (node.type === "CallExpression") {
      const isCopy = node.callee.type === "MemberExpression" && COPIERS.has(nameOf(node.callee) ?? "");
      return isCopy && this.definitions.called(nameOf(node.callee) ?? "", "member").length === 0
        ? "standard"
        : undefined;
    }
    if (node.type === "Identifier") return this.originOfName(node, code, steps);
    if (node.type === "MemberExpression") return this.agreed(this.fields.get(memberName(node) ?? "") ?? [], steps);
    const typed = node as Node;
    if (typed.type === "TSTypeAnnotation") return this.originOf(typed.typeAnnotation as Node as AnyNode, code, steps);
    if (typed.type === "TSTypeReference") return this.originOf(typed.typeName as AnyNode, code, steps);
    if (typed.type === "TSUnionType")
      return this.agreed(
        typed.types.map((type) => [type as Node as AnyNode, code]),
        steps,
      );
    return STANDARD_TYPES.test(typed.type) ? "standard" : undefined;
  }

  private originOfName(node: Identifier, code: Code, steps: number): Origin {
    const meant = this.definitions.meantBy(node, code);
    const own = meant.find(
      ({ value }) => isClass(value) || value?.type === "ObjectExpression" || (value && isFunction(value)),
    );
    if (own) return own;
    const scope = scopeOf(node.name, node, code);
    if (!scope && meant.length === 0) return isGlobal(node.name) || isStandardClass(node.name) ? "standard" : undefined;
    const parameters = scope && isFunction(scope) ? scope.params.flatMap((each) => nodesIn(each as Node)) : [];
    const declarators = meant.flatMap(({ node: each }) =>
      each.type === "VariableDeclarator" && each.id.type === "Identifier" ? [each] : [],
    );
    const names = [...parameters, ...declarators.map(({ id }) => id as Node)];
    const types = names.flatMap(
      (each) => (each.type === "Identifier" && each.name === node.name && each.typeAnnotation) || [],
    );
    const defaults = parameters.flatMap((each) =>
      each.type === "AssignmentPattern" && keyName(each.left) === node.name ? each.right : [],
    );
    const signs = [
      ...([...types, ...defaults] as Node[] as AnyNode[]),
      ...declarators.flatMap(({ init }) => init ?? []),
    ];
    return this.agreed(
      signs.map((sign) => [sign, code]),
      steps,
    );
  }

  /** The one origin among those that are known. */
  private agreed(signs: readonly [AnyNode, Code][], steps: number): Origin {
    const origins = new Set(signs.slice(0, 10).flatMap(([sign, code]) => this.originOf(sign, code, steps + 1) ?? []));
    return origins.size === 1 ? [...origins][0] : undefined;
  }

  private selfAt(node: AnyNode, code: Code): Definition | undefined {
    for (
      let outer = this.definitions.around(node, code);
      outer;
      outer = this.definitions.around(code.outline.parentOf(outer.node), code)
    ) {
      if (outer.sort === "member") return this.definitions.ownerOf(outer);
      if (isClass(outer.value) || outer.node.type === "FunctionDeclaration") return outer;
    }
    return undefined;
  }
}

function fieldAt(node: AnyNode): [name?: string | undefined, ...signs: unknown[]] {
  const typed = node as Node;
  if (typed.type === "PropertyDefinition") return [memberName(node), typed.typeAnnotation, typed.value];
  if (typed.type === "TSPropertySignature") return [memberName(node), typed.typeAnnotation];
  if (typed.type === "TSParameterProperty") {
    const { parameter } = typed;
    const [name, value] = parameter.type === "AssignmentPattern" ? [parameter.left, parameter.right] : [parameter];
    return [nameOf(name as AnyNode), name.typeAnnotation, value];
  }
  return node.type === "AssignmentExpression" && node.left.type === "MemberExpression"
    ? [memberName(node.left), node.right]
    : [];
}
