import type {
  Node,
  TSEnumDeclaration,
  TSInterfaceDeclaration,
  TSSignature,
  TSType,
  TSTypeAliasDeclaration,
} from "@oxc-project/types";
import { keyName } from "../typed.ts";
import { BOOLEAN, NUMBER, STRING, UNKNOWN, VOID, optionsOf, unionOf, type Type } from "./types.ts";

export interface TypeScope {
  /** The top-level declarations with this name. */
  declarations(name: string): Node[];
  /** Type parameters, and the aliases that are being resolved. */
  bound: ReadonlyMap<string, Type>;
}

const KEYWORDS: Record<string, Type> = {
  TSStringKeyword: STRING,
  TSTemplateLiteralType: STRING,
  TSNumberKeyword: NUMBER,
  TSBooleanKeyword: BOOLEAN,
  TSTypePredicate: BOOLEAN,
  TSBigIntKeyword: { kind: "bigint" },
  TSNullKeyword: { kind: "null" },
  TSUndefinedKeyword: VOID,
  TSVoidKeyword: VOID,
  TSFunctionType: { kind: "function" },
  TSObjectKeyword: { kind: "object", fields: new Map(), item: UNKNOWN },
};

export function literalType(value: unknown): Type {
  const kind = value === null ? "null" : typeof value;
  return kind === "object" || kind === "symbol" ? UNKNOWN : { kind };
}

/** The type that holds only the value of this constant. */
function exactType(node: Node | null | undefined): Type | undefined {
  const isNegative = node?.type === "UnaryExpression" && node.operator === "-";
  const constant = isNegative ? node.argument : node;
  if (constant?.type !== "Literal") return undefined;
  const { value } = constant;
  if (typeof value === "bigint") return { kind: "bigint", literals: [String(isNegative ? -value : value)] };
  if (typeof value === "number") return { kind: "number", literals: [isNegative ? -value : value] };
  if (typeof value === "string") return { kind: "string", literals: [value] };
  return typeof value === "boolean" ? { kind: "boolean", literals: [value] } : literalType(value);
}

function enumType({ body }: TSEnumDeclaration): Type {
  let next: number | undefined = 0;
  const members = body.members.map(({ initializer }): Type => {
    const counted: Type = next === undefined ? NUMBER : { kind: "number", literals: [next] };
    const type = initializer ? (exactType(initializer) ?? NUMBER) : counted;
    next = type.kind === "number" && type.literals ? Number(type.literals[0]) + 1 : undefined;
    return type;
  });
  return unionOf(members);
}

export function resolveType(node: Node | null | undefined, scope: TypeScope): Type {
  const inner = (part: Node | null | undefined): Type => resolveType(part, scope);
  switch (node?.type) {
    case undefined:
      return UNKNOWN;
    case "TSTypeAnnotation":
    case "TSParenthesizedType":
    case "TSOptionalType":
      return inner(node.typeAnnotation);
    case "TSTypeOperator":
      return node.operator === "readonly" ? inner(node.typeAnnotation) : UNKNOWN;
    case "TSNamedTupleMember":
      return inner(node.elementType);
    case "TSLiteralType":
      return exactType(node.literal) ?? STRING;
    case "TSArrayType":
      return { kind: "array", item: inner(node.elementType) };
    case "TSTupleType":
      if (node.elementTypes.some(({ type }) => type === "TSRestType")) return { kind: "array", item: UNKNOWN };
      return { kind: "tuple", items: node.elementTypes.map(inner) };
    case "TSUnionType":
      return unionOf(node.types.map(inner));
    case "TSIntersectionType":
      return merged(node.types.map(inner));
    case "TSTypeLiteral":
      return objectType(node.members, scope);
    case "TSMappedType":
      return { kind: "object", fields: new Map(), key: inner(node.constraint), item: inner(node.typeAnnotation) };
    case "TSThisType":
      return scope.bound.get("this") ?? UNKNOWN;
    case "TSTypeReference":
      return namedType(keyName(node.typeName) ?? "", node.typeArguments?.params.map(inner) ?? [], scope);
    case "TSInterfaceHeritage":
      return namedType(keyName(node.expression) ?? "", node.typeArguments?.params.map(inner) ?? [], scope);
    default:
      return KEYWORDS[node?.type ?? ""] ?? UNKNOWN;
  }
}

export function namedType(name: string, given: Type[], scope: TypeScope): Type {
  const bound = scope.bound.get(name);
  if (bound) return bound;
  const declared = scope.declarations(name).flatMap((node): Type[] => {
    if (node.type === "ClassDeclaration") return [{ kind: "instance", name }];
    if (node.type === "TSEnumDeclaration") return [enumType(node)];
    if (node.type !== "TSTypeAliasDeclaration" && node.type !== "TSInterfaceDeclaration") return [];
    return [declaredType(node, given, scope)];
  });
  if (declared.length > 0) return merged(declared);
  const [first = UNKNOWN, second = UNKNOWN] = given;
  if (/^(Readonly)?Array$|^ArrayLike$/.test(name)) return { kind: "array", item: first };
  if (/^(Float|Int|Uint)\d+(Clamped)?Array$/.test(name)) return { kind: "array", item: NUMBER };
  if (/^(Readonly)?Set$/.test(name)) return { kind: "set", item: first };
  if (/^(Readonly)?Map$/.test(name)) return { kind: "map", fields: new Map(), key: first, item: second };
  if (name === "Record") return { kind: "object", fields: new Map(), key: first, item: second };
  if (/^(Iterable|Iterator|IterableIterator|Generator)$/.test(name)) return { kind: "iterable", item: first };
  if (name === "Promise") return { kind: "promise", item: first };
  return /^(Readonly|Partial|Required|Pick|Omit|NonNullable)$/.test(name) ? first : UNKNOWN;
}

/** Binds the type parameters of a declaration to the given types, else to their defaults or constraints. */
export function withTypeParameters(
  node: { typeParameters?: { params: { name: Node; default: TSType | null; constraint: TSType | null }[] } | null },
  given: Type[],
  scope: TypeScope,
): TypeScope {
  const bound = new Map(scope.bound);
  const inner = { ...scope, bound };
  node.typeParameters?.params.forEach((parameter, index) => {
    const type = given[index] ?? resolveType(parameter.default ?? parameter.constraint, inner);
    bound.set(keyName(parameter.name) ?? "", type);
  });
  return inner;
}

function declaredType(node: TSTypeAliasDeclaration | TSInterfaceDeclaration, given: Type[], outer: TypeScope): Type {
  let resolved = UNKNOWN;
  const bound = new Map(outer.bound).set(node.id.name, { kind: "recursive", unfold: () => resolved });
  const scope = withTypeParameters(node, given, { ...outer, bound });
  resolved =
    node.type === "TSTypeAliasDeclaration"
      ? resolveType(node.typeAnnotation, scope)
      : merged([
          ...(node.extends ?? []).map((parent) => resolveType(parent, scope)),
          objectType(node.body.body, scope),
        ]);
  return resolved;
}

function objectType(members: TSSignature[], scope: TypeScope): Type {
  const fields = new Map<string, Type>();
  let dictionary = {};
  for (const member of members) {
    if (member.type === "TSCallSignatureDeclaration") return { kind: "function" };
    if (member.type === "TSIndexSignature") {
      const key = resolveType(member.parameters[0]?.typeAnnotation, scope);
      dictionary = { key, item: resolveType(member.typeAnnotation, scope) };
    } else if (member.type === "TSPropertySignature") {
      const type = resolveType(member.typeAnnotation, scope);
      fields.set(keyName(member.key) ?? "", member.optional ? unionOf([type, VOID]) : type);
    } else if (member.type === "TSMethodSignature") {
      fields.set(keyName(member.key) ?? "", { kind: "function" });
    }
  }
  return { kind: "object", fields, ...dictionary };
}

/** Objects pool their fields. Anything else, such as a branded number, decides the shape by itself. */
function merged(types: Type[]): Type {
  const other = types.find(({ kind }) => kind !== "object" && kind !== "unknown");
  if (other) return other;
  return types
    .flatMap((type) => optionsOf(type))
    .reduce((all, next) => {
      if (all.kind !== "object" || next.kind !== "object") return all.kind === "object" ? all : next;
      return { ...all, ...next, fields: new Map([...all.fields, ...next.fields]) };
    });
}
