/** The part of Python that doctests use. Parentheses and comments leave no trace. */
export type Expression =
  | { kind: "none" }
  | { kind: "bool"; value: boolean }
  | { kind: "int"; value: bigint }
  | { kind: "float"; value: number }
  | { kind: "string"; value: string }
  | { kind: "fstring"; parts: (string | Field)[] }
  | { kind: "name"; name: string }
  | { kind: "list" | "set"; items: Expression[] }
  /** `bare` is a tuple without parentheses. */
  | { kind: "tuple"; items: Expression[]; bare?: true }
  | { kind: "dict"; entries: Entry[] }
  /** `*value`, as an item, an argument or a target. */
  | { kind: "starred"; value: Expression }
  | { kind: "attribute"; owner: Expression; name: string }
  | { kind: "index"; owner: Expression; index: Expression }
  | { kind: "slice"; owner: Expression; start?: Expression; stop?: Expression; step?: Expression }
  | { kind: "call"; callee: Expression; positional: Expression[]; keywords: Keyword[] }
  | { kind: "unary"; operator: "-" | "+" | "~" | "not"; operand: Expression }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  | { kind: "logical"; operator: "and" | "or"; left: Expression; right: Expression }
  | { kind: "compare"; first: Expression; links: { operator: string; operand: Expression }[] }
  | { kind: "conditional"; test: Expression; yes: Expression; no: Expression }
  | { kind: "lambda"; parameters: string[]; body: Expression }
  /** The item of a dict comprehension is a tuple of a key and a value. */
  | { kind: "comprehension"; makes: "list" | "set" | "dict" | "generator"; item: Expression; loops: Loop[] };

export type ExpressionOf<Kind extends Expression["kind"]> = Expression & { kind: Kind };

/** Without a key, it is `**value`. */
export interface Entry {
  key?: Expression;
  value: Expression;
}

export interface Keyword {
  name: string;
  value: Expression;
}

/** `{value!r:spec}` in an f-string. */
export interface Field {
  value: Expression;
  conversion?: "r" | "s";
  spec: string;
}

export interface Loop {
  target: Expression;
  source: Expression;
  conditions: Expression[];
}

export type Statement =
  | { kind: "expression"; value: Expression }
  | { kind: "assign"; targets: Expression[]; value: Expression; annotation?: Expression }
  | { kind: "update"; target: Expression; operator: string; value: Expression }
  | { kind: "delete"; targets: Expression[] }
  | { kind: "for"; target: Expression; source: Expression; body: Statement[] }
  | { kind: "while"; test: Expression; body: Statement[] }
  | { kind: "if"; test: Expression; body: Statement[]; otherwise: Statement[] }
  /** `import a.b`, or with `names`, `from a.b import c`. */
  | { kind: "import"; module: string; names?: string[] }
  | { kind: "pass" | "break" | "continue" };
