import type { ObjectNode, TypeNode, TypeShape, TypeSignature, TypeSlot } from "../model/type-shape.ts";

/** Exact, but for names of aliases, of parameters and of type parameters, and for the order of members and of a union. */
export function sameType(expected: TypeShape, actual: TypeShape): boolean {
  return new TypeComparison(expected, actual).same(0, 0);
}

class TypeComparison {
  /** A pair is taken to be equal while it is being compared, which ends the comparison of types that hold themselves. */
  private assumed = new Set<string>();
  private readonly partners = new Map<number, number>();

  constructor(
    private readonly expected: TypeShape,
    private readonly actual: TypeShape,
  ) {}

  same(wanted: number, given: number): boolean {
    const [left, right] = [this.expected[wanted] as TypeNode, this.actual[given] as TypeNode];
    if (left.is !== right.is) return false;
    if (left.is === "plain") return left.text === (right as typeof left).text;
    if (left.is === "parameter" && this.partners.has(wanted)) return this.partners.get(wanted) === given;
    const key = `${wanted} ${given}`;
    if (this.assumed.has(key)) return true;
    const before = this.assumed.size;
    this.assumed.add(key);
    if (left.is === "parameter") this.partners.set(wanted, given);
    if (this.sameNode(left, right)) return true;
    this.partners.delete(wanted);
    // What was found equal since then may rest on this pair.
    if (this.assumed.size === before + 1) this.assumed.delete(key);
    else this.assumed = new Set([...this.assumed].slice(0, before));
    return false;
  }

  private readonly sameSlot = (wanted: TypeSlot, given: TypeSlot): boolean =>
    wanted.form === given.form && this.same(wanted.type, given.type);

  private sameNode(left: TypeNode, other: TypeNode): boolean {
    const right = other as never;
    const same = (wanted: number, given: number): boolean => this.same(wanted, given);
    switch (left.is) {
      case "plain":
        return false;
      case "parameter": {
        const { constraint }: typeof left = right;
        return left.constraint === undefined || constraint === undefined
          ? left.constraint === constraint
          : same(left.constraint, constraint);
      }
      case "union":
      case "intersection":
        return inAnyOrder(left.of, (right as typeof left).of, same);
      case "named":
        return left.name === (right as typeof left).name && inOrder(left.of, (right as typeof left).of, same);
      case "deferred":
        return left.pattern === (right as typeof left).pattern && inOrder(left.of, (right as typeof left).of, same);
      case "tuple":
        return (
          left.isReadonly === (right as typeof left).isReadonly &&
          inOrder(left.items, (right as typeof left).items, this.sameSlot)
        );
      case "object":
        return this.sameObject(left, right);
    }
  }

  private sameObject(left: ObjectNode, right: ObjectNode): boolean {
    const members = new Map(right.members.map((member) => [member.name, member]));
    return (
      left.restriction === right.restriction &&
      inOrder(left.constructs, right.constructs, this.sameSignature) &&
      inOrder(left.calls, right.calls, this.sameSignature) &&
      (left.isOpen === true || left.members.length === members.size) &&
      left.members.every((wanted) => {
        const given = members.get(wanted.name);
        return given?.isReadonly === wanted.isReadonly && this.sameSlot(wanted, given);
      }) &&
      inAnyOrder(
        left.indexes,
        right.indexes,
        (a, b) => a.isReadonly === b.isReadonly && this.same(a.key, b.key) && this.same(a.type, b.type),
      )
    );
  }

  private readonly sameSignature = (wanted: TypeSignature, given: TypeSignature): boolean =>
    inOrder(wanted.typeParameters, given.typeParameters, (a, b) => this.same(a, b)) &&
    inOrder(wanted.parameters, given.parameters, this.sameSlot) &&
    JSON.stringify(wanted.guards) === JSON.stringify(given.guards) &&
    this.same(wanted.returns, given.returns);
}

function inOrder<Part>(wanted: readonly Part[], given: readonly Part[], same: (a: Part, b: Part) => boolean): boolean {
  return wanted.length === given.length && wanted.every((part, index) => same(part, given[index] as Part));
}

function inAnyOrder<Part>(
  wanted: readonly Part[],
  given: readonly Part[],
  same: (a: Part, b: Part) => boolean,
): boolean {
  return wanted.every((a) => given.some((b) => same(a, b))) && given.every((b) => wanted.some((a) => same(a, b)));
}
