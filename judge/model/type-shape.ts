/** A TypeScript type with every alias resolved, as a graph: nodes refer to one another by index, and the first is the type. */
export type TypeShape = TypeNode[];

export type TypeNode =
  /** A primitive, a literal, an enum or `this`. */
  | { is: "plain"; text: string }
  | { is: "parameter"; name: string; constraint?: number | undefined }
  | { is: "union" | "intersection"; of: number[] }
  /** A class, or a type of the standard library such as `Array`, with its arguments. */
  | { is: "named"; name: string; of: number[] }
  | { is: "tuple"; items: TypeSlot[]; isReadonly: boolean }
  /** One that waits for type arguments, such as `T[K]`. In `pattern`, its variables are numbered; `of` are those from outside. */
  | { is: "deferred"; text: string; pattern: string; of: number[] }
  | ObjectNode;

export interface ObjectNode {
  is: "object";
  /** For where it holds itself. */
  name?: string | undefined;
  members: TypeMember[];
  indexes: { key: number; type: number; isReadonly: boolean }[];
  calls: TypeSignature[];
  constructs: TypeSignature[];
  /** Of a class that cannot be made with `new` from outside. */
  restriction?: "abstract" | "private" | "protected" | undefined;
  /** The public side of a class, in which a submission may have more. */
  isOpen?: boolean | undefined;
}

/** The type of an optional one is without its `undefined`. */
export interface TypeSlot {
  name: string;
  type: number;
  form: "required" | "optional" | "rest";
}

export interface TypeMember extends TypeSlot {
  isReadonly: boolean;
}

export interface TypeSignature {
  typeParameters: number[];
  parameters: TypeSlot[];
  returns: number;
  /** For a type guard or an assertion, the parameter that it is about. `returns` is then the type that it proves. */
  guards?: { position: number; asserts: boolean } | undefined;
}
