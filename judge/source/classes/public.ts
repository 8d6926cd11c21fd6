import type { Node } from "@oxc-project/types";
import type { Plan } from "../../model/plan.ts";
import type { Declared } from "../declarations.ts";
import type { Callable } from "../typed.ts";
import { classesIn, memberName, ownMember, resultsOf, type DeclaredClass, type Member } from "./members.ts";
import { Purity } from "./purity.ts";

type Classes = NonNullable<Plan["classes"]>;

/** What each class of the reference shows of its instances. */
export function publicMembers(declared: Declared): Classes {
  const classes = classesIn(declared);
  const purity = new Purity(declared, classes);
  return Object.fromEntries(classes.map((each) => [each.name, describe(each, purity)]));
}

function describe({ members }: DeclaredClass, purity: Purity): Classes[string] {
  const latest = new Map(
    members
      .filter(({ code, kind }) => code && kind !== "setter")
      .map((member) => [member.name, member as Required<Member>]),
  );
  const returningThis = methodsReturningThis(latest);
  const isObserver = ({ name, kind, code, isPublic }: Required<Member>): boolean =>
    isPublic &&
    kind !== "constructor" &&
    code.params.length === 0 &&
    !returningThis.has(name) &&
    (code.generator || resultsOf(code).some(Boolean)) &&
    purity.isPure(code);
  const observers = [...latest.values()].filter(isObserver);
  const keyOf = ({ name, kind }: Member): string => (kind === "method" ? `${name}()` : name);
  const isComputed = ({ code }: Required<Member>): boolean =>
    code.generator ||
    !resultsOf(code).every(
      (result) => result && ownMember(result) !== undefined && !latest.has(ownMember(result) ?? ""),
    );
  return {
    fields: [],
    optional: observers.map(keyOf),
    derived: observers.filter(isComputed).map(keyOf),
    ...(members.every(({ kind, isPublic }) => isPublic || kind !== "field") && { isOpen: true }),
    hidden: [...new Set(members.filter(({ isPublic }) => !isPublic).map(({ name }) => name))],
    returnsThis: [...returningThis],
  };
}

/** Only those that always do. One that sometimes returns `this` to save a copy promises nothing of the kind. */
function methodsReturningThis(methods: ReadonlyMap<string, { code: Callable }>): Set<string> {
  const found = new Set<string>();
  const isThis = (result: Node | undefined): boolean => {
    if (result?.type === "AwaitExpression") return isThis(result.argument);
    if (result?.type === "SequenceExpression") return isThis(result.expressions.at(-1));
    if (result?.type !== "CallExpression") return result?.type === "ThisExpression";
    const { callee } = result;
    return callee.type === "MemberExpression" && found.has(memberName(callee.property) ?? "") && isThis(callee.object);
  };
  for (let size = -1; size < found.size;) {
    size = found.size;
    for (const [name, { code }] of methods)
      if (resultsOf(code).length > 0 && resultsOf(code).every(isThis)) found.add(name);
  }
  return found;
}
