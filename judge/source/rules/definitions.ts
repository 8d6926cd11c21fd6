import type { Node } from "@oxc-project/types";
import type { AnyNode, Identifier, Pattern } from "acorn";
import { groupBy } from "../../base/group-by.ts";
import { spellings } from "../../base/names.ts";
import { importedName, importsOf, resolveImport } from "../imports.ts";
import type { ParsedModule } from "../module.ts";
import { isLoop, Outline } from "../outline.ts";
import { boundNames, nameOf } from "../scope.ts";
import { holds, isFunction } from "../tree.ts";
import { isReference } from "../type-scope.ts";

/** Code with a name, by which other code can reach it. */
export interface Definition {
  node: AnyNode;
  code: Code;
  sort: "variable" | "type" | "member" | "export";
  names: string[];
  /** The function or class that it is, or else what it is set to. */
  value: AnyNode | undefined;
}

export interface Code {
  module: ParsedModule;
  outline: Outline;
}

const WRAPPERS = /^(TS(As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion|ChainExpression)$/;

/** Without the casts around it. */
export function bare(node: AnyNode): AnyNode {
  return WRAPPERS.test(node.type) && "expression" in node ? bare(node.expression as AnyNode) : node;
}

export function isClass(node: AnyNode | undefined): node is Extract<AnyNode, { superClass?: unknown }> {
  return node?.type === "ClassDeclaration" || node?.type === "ClassExpression";
}

/** Also for `#name`. */
export function memberName(node: AnyNode): string | undefined {
  const key = node.type === "MemberExpression" ? node.property : "key" in node ? node.key : undefined;
  if (key?.type === "PrivateIdentifier") return `#${key.name}`;
  return "computed" in node && node.computed && key?.type === "Identifier" ? undefined : nameOf(key);
}

/** What the modules of a program define, and which of that a name stands for. */
export class Definitions {
  readonly codes: Code[];
  readonly all: Definition[];
  private readonly byNode: Map<AnyNode, Definition>;
  private readonly byName: Map<string, [string, Definition][]>;

  constructor(modules: readonly ParsedModule[]) {
    this.codes = modules.map((module) => ({ module, outline: new Outline(module, () => true) }));
    this.all = this.codes.flatMap((code) =>
      [...code.module.tree.body.filter(({ type }) => type === "ImportDeclaration"), ...code.outline.nodes].flatMap(
        (node) => definitionAt(node, code) ?? [],
      ),
    );
    this.byNode = new Map(this.all.map((each) => [each.node, each]));
    const pairs = this.all.flatMap((each) => each.names.map((name): [string, Definition] => [name, each]));
    this.byName = groupBy(pairs, ([name]) => name);
  }

  /** The nearest that holds it, which may be the node's own. Undefined for a loose statement. */
  around(node: AnyNode | undefined, { outline }: Code): Definition | undefined {
    for (const outer of node ? outline.around(node) : []) if (this.byNode.has(outer)) return this.byNode.get(outer);
    return undefined;
  }

  /** The same for a place in the text. A comment belongs to the line after it. */
  at(offset: number, code: Code): Definition | undefined {
    const { comments, text } = code.module;
    const comment = comments.find(({ start }) => start === offset);
    const next = comment ? text.indexOf("\n", comment.end) + 1 : offset;
    const end = comment ? (text + "\n").indexOf("\n", next) : offset + 1;
    const own = this.all.filter(({ node, code: other }) => other === code && node.start < end && node.end > next);
    return comment ? (own.find(({ node }) => node.start >= next) ?? own.at(-1)) : own.at(-1);
  }

  called(name: string, sort: Definition["sort"]): Definition[] {
    return (this.byName.get(name) ?? []).flatMap(([, each]) => (each.sort === sort ? [each] : []));
  }

  /** The class or the object that a member belongs to. */
  ownerOf({ node, code }: Definition): Definition | undefined {
    const target = node.type === "AssignmentExpression" && node.left.type === "MemberExpression" && node.left.object;
    const named = target && target.type === "MemberExpression" ? target.object : target;
    if (named && named.type === "Identifier") return this.meantBy(named, code)[0];
    const outer = this.around(code.outline.parentOf(node), code);
    return outer?.sort === "member" && named ? this.ownerOf(outer) : outer;
  }

  /** For a name such as `sum`, `Stack` or `Stack.push`, as an exercise gives it. */
  find(path: string): Definition[] {
    const [first = "", member] = path.split(".");
    const isOuter = ({ node, code }: Definition): boolean => code.outline.routineOf(node) === undefined;
    const matching = (name: string, sort: Definition["sort"]): Definition[] =>
      spellings(name).flatMap((spelling) => this.called(spelling, sort));
    const declared = (["variable", "type", "export"] as const).flatMap((sort) => matching(first, sort)).filter(isOuter);
    if (member === undefined) return declared.length > 0 ? declared : matching(first, "member");
    return matching(member, "member").filter((each) => declared.includes(this.ownerOf(each) as Definition));
  }

  /** What a use of a name may mean, followed through imports. Empty for a parameter, a plain local or a global. */
  meantBy(node: Identifier, code: Code): Definition[] {
    if (!isReference(node, code.outline)) return [];
    const scope = scopeOf(node.name, node, code);
    const inType = isInType(node, code);
    const own = [...this.called(node.name, "variable"), ...this.called(node.name, "type")].filter(
      (each) =>
        each.code === code &&
        scopeOf(
          node.name,
          each.node.type === "FunctionDeclaration" ? code.outline.parentOf(each.node) : each.node,
          code,
        ) === scope &&
        (inType || each.sort !== "type"),
    );
    return own.flatMap((each) => [each, ...this.importedBy(each, node.name)]);
  }

  /** What the other module offers for a name that an import or a `require` binds. */
  private importedBy({ node, code }: Definition, local: string): Definition[] {
    const within = importsOf(code.module).find(({ offset }) => offset >= node.start && offset < node.end);
    const files = this.codes.map(({ module }) => module.file);
    const file = resolveImport(code.module.file, within?.specifier ?? "", (path) => files.includes(path));
    const name = file === undefined ? undefined : originalName(node, local);
    if (name === undefined) return [];
    const sorts = ["export", "variable", "type", "member"] as const;
    const offered = sorts.flatMap((sort) => this.called(name, sort)).filter((each) => each.code !== code);
    const outer = offered.filter((each) => each.code.outline.routineOf(each.node) === undefined);
    const direct = outer.filter((each) => each.code.module.file === file && each.node.type !== "ImportDeclaration");
    const isPassedOn = direct.every((each) => each.node.type === "ExportSpecifier");
    return isPassedOn && name !== "default" ? outer : direct;
  }
}

export function isInType(node: AnyNode, { outline }: Code): boolean {
  let parent = outline.parentOf(node);
  while ((parent as Node | undefined)?.type === "TSQualifiedName") parent = outline.parentOf(parent);
  return /^TS(TypeReference|TypeQuery|InterfaceHeritage|ClassImplements|ExpressionWithTypeArguments)$/.test(
    parent?.type ?? "",
  );
}

/** The node whose variable it is. Undefined for the module's own, and for a global. */
export function scopeOf(name: string, from: AnyNode | undefined, { outline }: Code): AnyNode | undefined {
  for (const outer of from ? outline.around(from) : [])
    if (outer.type !== "Program" && outline.declaredBy(outer).includes(name)) return outer;
  return undefined;
}

function originalName(node: AnyNode, local: string): string | undefined {
  if (node.type === "ImportDeclaration") {
    const part = node.specifiers.find((each) => each.local.name === local);
    return part && importedName(part);
  }
  if (node.type !== "VariableDeclarator" || !node.init || holds(node.init, isFunction)) return undefined;
  if (node.id.type !== "ObjectPattern") return node.init.type === "MemberExpression" ? nameOf(node.init) : "default";
  const field = node.id.properties.find((each) => each.type === "Property" && boundNames(each.value).includes(local));
  return field && memberName(field);
}

function definitionAt(node: AnyNode, code: Code): Definition | undefined {
  const parent = code.outline.parentOf(node);
  const made = (sort: Definition["sort"], names: (string | undefined)[], value?: AnyNode | null): Definition => {
    return {
      node,
      code,
      sort,
      names: names.filter((name) => name !== undefined),
      value: value ? bare(value) : undefined,
    };
  };
  const holdsCode = (value: AnyNode | null | undefined): boolean =>
    !!value && holds(value, (part) => isFunction(part) || isClass(part));
  switch (node.type) {
    case "ImportDeclaration":
      return made(
        "variable",
        node.specifiers.map(({ local }) => local.name),
      );
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "FunctionExpression":
    case "ClassExpression":
      return node.id ? made("variable", [node.id.name], node) : undefined;
    case "VariableDeclarator":
      return made("variable", boundNames(node.id), node.init);
    case "ExportSpecifier":
      return made("export", [nameOf(node.exported)], node.local);
    case "ExportDefaultDeclaration":
      return made("export", ["default"], node.declaration);
    case "StaticBlock":
      return made("member", []);
    case "MethodDefinition":
      return node.kind === "constructor" ? undefined : made("member", [memberName(node)], node.value);
    case "PropertyDefinition":
    case "Property": {
      const isCode =
        holdsCode(node.value) ||
        ("static" in node && node.static) ||
        (parent?.type === "ObjectExpression" && !code.outline.routineOf(node) && node.value?.type === "Identifier");
      return isCode && parent?.type !== "ObjectPattern" ? made("member", [memberName(node)], node.value) : undefined;
    }
    case "AssignmentExpression":
      if (node.left.type === "MemberExpression" && nameOf(node.left) === "exports")
        return made("export", ["default"], node.right);
      if (!holdsCode(node.right) && code.outline.routineOf(node)) return undefined;
      return node.left.type === "MemberExpression"
        ? made("member", [memberName(node.left)], node.right)
        : made("variable", boundNames(node.left as Pattern), node.right);
    default: {
      if (isLoop(node) && parent?.type === "Program") return made("variable", []);
      const typed = node as Node;
      const isType = typed.type === "TSTypeAliasDeclaration" || typed.type === "TSInterfaceDeclaration";
      if (isType) return made("type", [typed.id.name]);
      return typed.type === "TSDeclareFunction" || typed.type === "TSEnumDeclaration"
        ? made("variable", [typed.id?.name])
        : undefined;
    }
  }
}
