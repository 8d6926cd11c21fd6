import type { Class } from "@oxc-project/types";
import { isCallable, keyName, nodesIn, type Callable } from "../typed.ts";
import { resolveType, withTypeParameters, type TypeScope } from "./annotations.ts";
import { inferType, readFunction } from "./functions.ts";
import { UNKNOWN, type FunctionSignature, type Parameter, type Type } from "./types.ts";

export interface Members {
  methods: Map<string, FunctionSignature>;
  /** Fields, parameter properties and getters. */
  fields: Map<string, Type>;
}

export interface ClassSignature extends Members {
  parent?: string;
  /** The constructor's; absent when the class has none. */
  parameters?: Parameter[];
  statics: Members;
  /** The names that it declares `private` or `protected`. */
  hidden: Set<string>;
}

export function readClass(name: string, node: Class, source: string, outer: TypeScope): ClassSignature {
  const bound = new Map(outer.bound).set("this", { kind: "instance", name });
  const scope = withTypeParameters(node, [], { ...outer, bound });
  const signature: ClassSignature = {
    parent: node.superClass ? keyName(node.superClass) : undefined,
    methods: new Map(),
    fields: new Map(),
    statics: { methods: new Map(), fields: new Map() },
    hidden: new Set(),
  };
  const overloads = new Map<string, Callable[]>();
  for (const member of node.body.body) {
    const key = "key" in member && !member.computed ? keyName(member.key) : undefined;
    if (key === undefined || !("value" in member)) continue;
    if (member.accessibility && member.accessibility !== "public") signature.hidden.add(key);
    const { methods, fields } = member.static ? signature.statics : signature;
    const kind = "kind" in member ? member.kind : "field";
    if (!isCallable(member.value)) {
      const annotation = "typeAnnotation" in member ? member.typeAnnotation : undefined;
      fields.set(key, annotation ? resolveType(annotation, scope) : inferType(member.value, scope));
      continue;
    }
    const id = `${member.static} ${kind} ${key}`;
    const versions = [...(overloads.get(id) ?? []), member.value];
    overloads.set(id, versions);
    const method = readFunction(versions, source, scope);
    if (kind === "constructor") {
      signature.parameters = method.parameters;
      for (const [at, given] of member.value.params.entries())
        if (given.type === "TSParameterProperty" && (given.accessibility ?? "public") !== "public")
          signature.hidden.add(method.parameters[at]?.name ?? "");
      for (const [field, type] of constructedFields(member.value, method.parameters, scope)) {
        if (!fields.has(field)) fields.set(field, type);
      }
    } else if (kind === "get") fields.set(key, method.returns);
    else if (kind !== "set") methods.set(key, method);
  }
  return signature;
}

function constructedFields(node: Callable, parameters: Parameter[], scope: TypeScope): [string, Type][] {
  const locals = new Map(parameters.map(({ name, type }) => [name, type]));
  const declared = parameters.filter((_, index) => node.params[index]?.type === "TSParameterProperty");
  const assigned = nodesIn(node.body).flatMap((part): [string, Type][] => {
    if (part.type !== "AssignmentExpression" || part.left.type !== "MemberExpression") return [];
    const name = part.left.object.type === "ThisExpression" && !part.left.computed && keyName(part.left.property);
    const type = inferType(part.right, scope, locals);
    return name ? [[name, type.kind === "null" || type.kind === "undefined" ? UNKNOWN : type]] : [];
  });
  return [...declared.map(({ name, type }): [string, Type] => [name, type]), ...assigned];
}

/** Adds what a class inherits from the other classes. */
export function withInherited(own: ClassSignature, classes: ReadonlyMap<string, ClassSignature>): ClassSignature {
  const line = new Set([own]);
  for (const { parent = "" } of line) line.add(classes.get(parent) ?? own);
  const oldestFirst = [...line].reverse();
  const pooled = (all: Members[]): Members => ({
    methods: new Map(all.flatMap(({ methods }) => [...methods])),
    fields: new Map(all.flatMap(({ fields }) => [...fields])),
  });
  return {
    parent: own.parent,
    parameters: oldestFirst.findLast(({ parameters }) => parameters)?.parameters,
    ...pooled(oldestFirst),
    hidden: new Set(oldestFirst.flatMap(({ hidden }) => [...hidden])),
    statics: pooled(oldestFirst.map(({ statics }) => statics)),
  };
}
