import jsTokens from "js-tokens";
import type { ObjectNode, TypeMember, TypeNode, TypeShape, TypeSignature, TypeSlot } from "../model/type-shape.ts";
import type { Ask } from "./compiler.ts";
import { TooComplexError } from "./typescript-server.ts";

export interface ServerType {
  id: number;
  flags: number;
  objectFlags?: number;
  value?: unknown;
  target?: number;
  typeParameters?: number[];
  elementFlags?: number[];
  readonly?: boolean;
  isThisType?: boolean;
  intrinsicName?: string;
  symbol?: object;
  aliasSymbol?: object;
}

export interface ServerSymbol {
  reference: object;
  name: string;
  flags: number;
  checkFlags?: number;
  declarations?: string[];
  valueDeclaration?: string;
}

interface ServerSignature {
  id: number;
  flags?: number;
  typeParameters?: number[];
  parameters?: object[];
}

// The protocol takes and gives TypeScript's enum values.
const TYPE = {
  undefined: 4,
  stringLiteral: 1024,
  numberLiteral: 2048,
  enum: 32768 | 65536,
  parameter: 524288,
  object: 1048576,
  union: 134217728,
  intersection: 268435456,
};
/** `keyof T`, templates, `Uppercase<T>`, `NoInfer<T>`, `T[K]` and conditions. */
const DEFERRED = 2097152 | 4194304 | 8388608 | 16777216 | 33554432 | 67108864;
const OBJECT = { classOrInterface: 3, reference: 4, tuple: 8, mapped: 32 };
const SYMBOL = { class: 32, prototype: 4194304, optional: 16777216 };
const ELEMENT = { optional: 2, rest: 4, variadic: 8 };
const HAS_REST = 1;
const OPTIONAL_PARAMETER = 131072;
/** In full, and not by its alias. */
const WRITTEN_OUT = 1 | 8388608;
const MAX_QUESTIONS = 6000;
const MAX_DEPTH = 60;

export interface TypeView {
  /** Tells a declaration in the program's own files, by its handle. */
  isOwn: (declaration: string) => boolean;
  /** Its own classes that count by name. Absent for all. */
  classes: readonly string[] | undefined;
  /** For a default export without a name. */
  defaultName: string;
  /** Whether the values of an enum's members count. */
  showsValues: boolean;
}

/** Asks the compiler what a type is made of. Throws a `TooComplexError` for one that has no end. */
export class TypeReader {
  private readonly nodes: TypeNode[] = [];
  private readonly known = new Map<number, number>();
  private readonly parameters = new Map<string, number>();
  private questions = 0;
  private depth = 0;

  /** For a class that is to be written out and not named, `opened` has the public members of it and of its instances. */
  constructor(
    private readonly question: Ask,
    private readonly view: TypeView,
    private readonly opened?: ReadonlySet<string>,
  ) {}

  /** A value and a type of one name, as the members of an object. */
  async readPair(value: ServerType, type: ServerType): Promise<TypeShape> {
    const members: TypeMember[] = [];
    this.push({ is: "object", members, indexes: [], calls: [], constructs: [] });
    for (const [name, each] of Object.entries({ value, type }))
      members.push({ ...(await this.slot(name, each, "required")), isReadonly: false });
    return this.nodes;
  }

  async read(type: ServerType): Promise<TypeShape> {
    await this.add(type);
    return this.nodes;
  }

  private ask<Result>(method: string, params: object): Promise<Result> {
    if (++this.questions > MAX_QUESTIONS || this.depth > MAX_DEPTH) throw new TooComplexError();
    return this.question(method, params);
  }

  private async list<Item>(method: string, params: object): Promise<Item[]> {
    return (await this.ask<Item[] | null>(method, params)) ?? [];
  }

  private async add(type: ServerType): Promise<number> {
    const known = this.known.get(type.id);
    if (known !== undefined) return known;
    const index = this.push({ is: "plain", text: "" });
    this.known.set(type.id, index);
    this.depth++;
    this.nodes[index] = await this.nodeOf(type, index);
    this.depth--;
    return index;
  }

  private push(node: TypeNode): number {
    return this.nodes.push(node) - 1;
  }

  private async addAll(types: readonly ServerType[]): Promise<number[]> {
    const indexes: number[] = [];
    for (const type of types) indexes.push(await this.add(type));
    return indexes;
  }

  private async nodeOf(type: ServerType, index: number): Promise<TypeNode> {
    const { flags, id: objectId } = type;
    if (flags & TYPE.enum && !(flags & TYPE.union)) {
      const name = await this.ask<string>("typeToString", { type: objectId });
      return {
        is: "plain",
        text: this.view.showsValues ? `${name} /* ${JSON.stringify(type.value ?? null)} */` : name,
      };
    }
    if (flags & TYPE.union)
      return { is: "union", of: await this.addAll(await this.list("getTypesOfType", { objectId })) };
    if (flags & TYPE.intersection) return this.intersection(type);
    if (flags & TYPE.object) return this.object(type);
    if (flags & DEFERRED) return this.deferred(type);
    if (type.isThisType) return { is: "plain", text: "this" };
    if (flags & (TYPE.stringLiteral | TYPE.numberLiteral) && type.value !== undefined && type.value !== null)
      return { is: "plain", text: flags & TYPE.stringLiteral ? JSON.stringify(type.value) : String(type.value) };
    const text = await this.textOf(type);
    if (!(flags & TYPE.parameter)) return { is: "plain", text };
    this.parameters.set(text, index);
    const constraint = await this.ask<ServerType | null>("getConstraintOfTypeParameter", { objectId });
    const isBound = constraint && constraint.intrinsicName !== "unknown";
    return { is: "parameter", name: text, constraint: isBound ? await this.add(constraint) : undefined };
  }

  private textOf({ id }: ServerType): Promise<string> {
    return this.ask("typeToString", { type: id, flags: WRITTEN_OUT });
  }

  private async deferred(type: ServerType): Promise<TypeNode> {
    const text = await this.textOf(type);
    const words = [...jsTokens(text)].flatMap(({ type: kind, value }) => (kind === "WhiteSpace" ? [] : [value]));
    const outer = [...new Set(words.filter((word) => this.parameters.has(word)))];
    const variables = [...outer, ...words.filter((_, at) => words[at - 1] === "infer" || words[at + 1] === "in")];
    const pattern = words.map((word) => (variables.includes(word) ? `#${variables.indexOf(word)}` : word)).join(" ");
    return { is: "deferred", text, pattern, of: outer.map((name) => this.parameters.get(name) ?? 0) };
  }

  /** `{ a: 1 } & { b: 2 }` is the same as `{ a: 1; b: 2 }`. */
  private async intersection(type: ServerType): Promise<TypeNode> {
    const parts = await this.list<ServerType>("getTypesOfType", { objectId: type.id });
    let isMerged = true;
    for (const part of parts) isMerged &&= (part.flags & TYPE.object) !== 0 && (await this.sortOf(part)) === "members";
    if (!isMerged) return { is: "intersection", of: await this.addAll(parts) };
    const reduced = await this.ask<ServerType>("getReducedType", { objectId: type.id });
    return reduced.id === type.id ? this.members(type) : { is: "plain", text: "never" };
  }

  /** How an object type is told: by its members, as written, as a tuple, or by this symbol's name. */
  private async sortOf(type: ServerType): Promise<"members" | "deferred" | "tuple" | ServerSymbol> {
    const { id: objectId, objectFlags = 0 } = type;
    if (objectFlags & OBJECT.mapped) {
      const keys = await this.ask<ServerType>("getConstraintTypeOfMappedType", { objectId });
      const isGeneric =
        keys.flags & (TYPE.parameter | (DEFERRED & ~4194304)) ||
        (keys.flags & TYPE.intersection && this.parameters.size > 0);
      return isGeneric ? "deferred" : "members";
    }
    if (!(objectFlags & (OBJECT.reference | OBJECT.classOrInterface))) return "members";
    if (!type.symbol) return "tuple";
    const symbol = await this.ask<ServerSymbol>("getSymbolOfType", { objectId });
    const { isOwn, classes, defaultName } = this.view;
    if (!symbol.declarations?.every(isOwn)) return symbol;
    if (!(symbol.flags & SYMBOL.class)) return "members";
    const written = symbol.name === "default" ? (await this.textOf(type)).split("<")[0] : symbol.name;
    const name = written === "default" || !written ? defaultName : written;
    return (classes?.includes(name) ?? true) ? { ...symbol, name } : "members";
  }

  private async object(type: ServerType): Promise<TypeNode> {
    const sort = await this.sortOf(type);
    if (sort === "deferred") return this.deferred(type);
    if (sort === "members") return this.members(type, this.nodes.length === 1 ? this.opened : undefined);
    const isReference = ((type.objectFlags ?? 0) & OBJECT.reference) !== 0;
    const target = isReference ? await this.ask<ServerType>("getTargetOfType", { objectId: type.id }) : type;
    const all = isReference ? await this.list<ServerType>("getTypeArguments", { type: type.id }) : [];
    const own = all.slice(0, (sort === "tuple" ? target.elementFlags : target.typeParameters)?.length ?? 0);
    if (sort !== "tuple") return { is: "named", name: sort.name, of: await this.addAll(own) };
    const items: TypeSlot[] = [];
    for (const [at, item] of own.entries()) {
      const flags = target.elementFlags?.[at] ?? 0;
      const slot = await this.slot(
        "",
        item,
        flags & ELEMENT.optional ? "optional" : flags & (ELEMENT.rest | ELEMENT.variadic) ? "rest" : "required",
      );
      items.push(
        flags & ELEMENT.rest ? { ...slot, type: this.push({ is: "named", name: "Array", of: [slot.type] }) } : slot,
      );
    }
    return { is: "tuple", items, isReadonly: target.readonly === true };
  }

  private async slot(name: string, type: ServerType, form: TypeSlot["form"]): Promise<TypeSlot> {
    if (form !== "optional" || !(type.flags & TYPE.union)) return { name, form, type: await this.add(type) };
    const options = await this.list<ServerType>("getTypesOfType", { objectId: type.id });
    const of = await this.addAll(options.filter(({ flags }) => !(flags & TYPE.undefined)));
    return { name, form, type: of.length === 1 ? (of[0] as number) : this.push({ is: "union", of }) };
  }

  private async typesOf(symbols: readonly ServerSymbol[]): Promise<ServerType[]> {
    return symbols.length > 0
      ? this.list("getTypesOfSymbols", { symbols: symbols.map(({ reference }) => reference) })
      : [];
  }

  private async members(type: ServerType, opened?: ReadonlySet<string>): Promise<ObjectNode> {
    const about = { type: type.id };
    const constructs = await this.signatures(type, 1, opened);
    const all = await this.list<ServerSymbol>("getPropertiesOfType", about);
    const isPublic = ({ name }: ServerSymbol): boolean =>
      opened ? (opened.has(name) ? !name.startsWith("_") : WELL_KNOWN.test(name)) : !PRIVATE_NAME.test(name);
    const symbols = all.filter((symbol) => !(symbol.flags & SYMBOL.prototype) && isPublic(symbol));
    const types = await this.typesOf(symbols);
    const members: TypeMember[] = [];
    for (const [at, { name, flags, reference }] of symbols.entries()) {
      const key = name.replace(WELL_KNOWN, (_, symbol: string) => `[${symbol in Symbol ? "Symbol." : ""}${symbol}]`);
      const slot = await this.slot(key, types[at] as ServerType, flags & SYMBOL.optional ? "optional" : "required");
      members.push({ ...slot, isReadonly: await this.ask("isReadonlySymbol", { symbol: reference }) });
    }
    const indexes: ObjectNode["indexes"] = [];
    for (const info of await this.list<{ keyType: ServerType; valueType: ServerType; isReadonly?: boolean }>(
      "getIndexInfosOfType",
      about,
    ))
      indexes.push({
        key: await this.add(info.keyType),
        type: await this.add(info.valueType),
        isReadonly: info.isReadonly === true,
      });
    const method = type.aliasSymbol ? "getAliasSymbolOfType" : type.symbol && "getSymbolOfType";
    const name = method && (await this.ask<ServerSymbol>(method, { objectId: type.id })).name;
    const calls = await this.signatures(type, 0);
    return {
      is: "object",
      name: /^[\p{L}$]/u.test(name ?? "") ? name : undefined,
      members,
      indexes,
      calls,
      constructs,
      isOpen: opened && true,
    };
  }

  private async signatures({ id }: ServerType, kind: 0 | 1, opened?: ReadonlySet<string>): Promise<TypeSignature[]> {
    const found: TypeSignature[] = [];
    for (const signature of await this.list<ServerSignature>("getSignaturesOfType", { type: id, kind })) {
      const about = { objectId: signature.id };
      const typeParameters = signature.typeParameters
        ? await this.addAll(await this.list("getTypeParametersOfSignature", about))
        : [];
      const parameters = await this.parametersOf(signature);
      const guard = await this.ask<{ kind: number; parameterIndex: number; type?: ServerType } | null>(
        "getTypePredicateOfSignature",
        { signature: signature.id },
      );
      const returned = guard?.type ?? (await this.ask<ServerType>("getReturnTypeOfSignature", about));
      const returns = opened
        ? this.push({ ...(await this.members(returned, opened)), name: undefined })
        : await this.add(returned);
      found.push({
        typeParameters,
        parameters,
        returns,
        guards: guard ? { position: guard.parameterIndex, asserts: guard.kind > 1 } : undefined,
      });
    }
    return found;
  }

  private async parametersOf({ id, flags = 0, parameters }: ServerSignature): Promise<TypeSlot[]> {
    const symbols = parameters?.length
      ? await this.list<ServerSymbol>("getParametersOfSignature", { objectId: id })
      : [];
    const types = await this.typesOf(symbols);
    const slots: TypeSlot[] = [];
    for (const [at, { name, checkFlags = 0, valueDeclaration }] of symbols.entries()) {
      // A request names a node by its index and its file, without its kind and its path.
      const location = valueDeclaration?.replace(/^(\d+)\.\d+\.(#\d+)\..*$/s, "$1.$2");
      const isRest = flags & HAS_REST && at === symbols.length - 1;
      const isOptional =
        !isRest &&
        (checkFlags & OPTIONAL_PARAMETER || (location && (await this.ask("isOptionalParameter", { location }))));
      const slot = await this.slot(
        name,
        types[at] as ServerType,
        isRest ? "rest" : isOptional ? "optional" : "required",
      );
      const spread = this.nodes[slot.type];
      slots.push(...(isRest && spread?.is === "tuple" ? spread.items : [slot]));
    }
    return slots;
  }
}

/** How the compiler names a member such as `[Symbol.iterator]`. */
const WELL_KNOWN = /^(?:__|\W)@(\w+)@\d+$/;
/** And one such as `#items`. */
const PRIVATE_NAME = /^(?:__|\W)#\d+@#/;
