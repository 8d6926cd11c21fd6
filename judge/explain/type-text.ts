import { clip } from "../base/text.ts";
import type { ObjectNode, TypeNode, TypeShape, TypeSignature, TypeSlot } from "../model/type-shape.ts";

const ROOM = 4000;
const WIDTH = 80;
const NAME = /^([\p{ID_Start}$_][\p{ID_Continue}$]*|\d+|\[.*\])$/u;

/** A type as TypeScript, written out. Members and options follow the order of `like`, so that a diff shows what differs. */
export function showType(shape: TypeShape, like: TypeShape = shape): string {
  return clip(new TypeWriter(shape, like).write(0, ""), ROOM);
}

class TypeWriter {
  private readonly open: number[] = [];
  private readonly order: string[];
  private left = ROOM;

  constructor(
    private readonly shape: TypeShape,
    private readonly like: TypeShape,
  ) {
    this.order = like.flatMap((node) => (node.is === "object" ? node.members.map(({ name }) => name) : []));
  }

  write(index: number, indent: string): string {
    const node = this.shape[index] as TypeNode;
    if (node.is === "parameter") return node.name;
    if (this.open.includes(index) && node.is === "object" && node.name) return node.name;
    if (this.open.filter((outer) => outer === index).length > (node.is === "object" ? 0 : 1) || this.left-- < 0)
      return "…";
    this.open.push(index);
    const text = this.writeNode(node, indent);
    this.open.pop();
    return text;
  }

  /** In brackets if it would not hold together beside an operator. */
  private operand(index: number, indent: string, isInArray = false): string {
    const node = this.shape[index] as TypeNode;
    const text = this.write(index, indent);
    const isLoose =
      node.is === "object"
        ? !text.startsWith("{") && text !== node.name
        : node.is === "deferred" && /^keyof | extends /.test(text);
    const isList =
      isInArray &&
      (text.startsWith("readonly ") || ((node.is === "union" || node.is === "intersection") && text !== "boolean"));
    return isLoose || isList ? `(${text})` : text;
  }

  private writeNode(node: Exclude<TypeNode, { is: "parameter" }>, indent: string): string {
    switch (node.is) {
      case "plain":
      case "deferred":
        return node.text;
      case "union":
      case "intersection":
        return this.options(
          node.of.map((option) => this.operand(option, indent)),
          node.is === "union" ? "|" : "&",
          indent,
        );
      case "named": {
        const [item] = node.of;
        if (item !== undefined && /^(Readonly)?Array$/.test(node.name))
          return `${node.name === "Array" ? "" : "readonly "}${this.operand(item, indent, true)}[]`;
        return item === undefined
          ? node.name
          : `${node.name}<${node.of.map((part) => this.write(part, indent)).join(", ")}>`;
      }
      case "tuple": {
        const item = ({ type, form }: TypeSlot): string =>
          form === "optional"
            ? `${this.operand(type, indent, true)}?`
            : `${form === "rest" ? "..." : ""}${this.write(type, indent)}`;
        return `${node.isReadonly ? "readonly " : ""}[${node.items.map(item).join(", ")}]`;
      }
      case "object":
        return this.object(node, indent);
    }
  }

  private options(texts: string[], sign: string, indent: string): string {
    const isBoolean = texts.includes("true") && texts.includes("false");
    const rank = (text: string): number => ["null", "undefined"].indexOf(text);
    const parts = [...new Set(texts.map((text) => (isBoolean && /^(true|false)$/.test(text) ? "boolean" : text)))];
    parts.sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, "en", { numeric: true }));
    const line = parts.join(` ${sign} `);
    return line.length > WIDTH ? parts.join(`\n${indent}  ${sign} `) : line;
  }

  private object({ members, indexes, calls, constructs, isOpen, restriction }: ObjectNode, indent: string): string {
    const make = restriction ? `${restriction} new ` : "new ";
    const [only, ...others] = [...calls, ...constructs];
    // What a submission's class has more is its own affair.
    const shown = members.filter(({ name }) => !isOpen || this.like === this.shape || this.order.includes(name));
    if (only && others.length + shown.length + indexes.length === 0)
      return `${calls.length > 0 ? "" : make}${this.signature(only, " => ", indent)}`;
    const inner = `${indent}  `;
    const place = (name: string): number => (this.order.includes(name) ? this.order.indexOf(name) : this.order.length);
    const parts = [
      ...calls.map((call) => this.signature(call, ": ", inner)),
      ...constructs.map((call) => `${make}${this.signature(call, ": ", inner)}`),
      ...indexes.map(
        ({ key, type, isReadonly }) =>
          `${isReadonly ? "readonly " : ""}[key: ${this.write(key, inner)}]: ${this.write(type, inner)}`,
      ),
      ...shown
        .toSorted((a, b) => place(a.name) - place(b.name))
        .map(({ name, type, form, isReadonly }) => {
          const key = NAME.test(name) ? name : JSON.stringify(name);
          return `${isReadonly ? "readonly " : ""}${key}${form === "optional" ? "?" : ""}: ${this.write(type, inner)}`;
        }),
    ];
    const line = parts.length > 0 ? `{ ${parts.join("; ")} }` : "{}";
    return line.length + indent.length > WIDTH || line.includes("\n")
      ? `{\n${parts.map((part) => `${inner}${part};\n`).join("")}${indent}}`
      : line;
  }

  private signature(
    { typeParameters, parameters, returns, guards }: TypeSignature,
    arrow: string,
    indent: string,
  ): string {
    const variables = typeParameters.map((index) => {
      const node = this.shape[index];
      const constraint = node?.is === "parameter" ? node.constraint : undefined;
      return this.write(index, indent) + (constraint === undefined ? "" : ` extends ${this.write(constraint, indent)}`);
    });
    const names = parameters.map(({ name }, at) => (/^[\p{L}$]/u.test(name) ? name : `argument${at + 1}`));
    const slots = parameters.map(
      ({ type, form }, at) =>
        `${form === "rest" ? "..." : ""}${names[at]}${form === "optional" ? "?" : ""}: ${this.write(type, indent)}`,
    );
    const guard = guards ? `${guards.asserts ? "asserts " : ""}${names[guards.position] ?? "this"} is ` : "";
    return `${variables.length > 0 ? `<${variables.join(", ")}>` : ""}(${slots.join(", ")})${arrow}${guard}${this.write(returns, indent)}`;
  }
}
