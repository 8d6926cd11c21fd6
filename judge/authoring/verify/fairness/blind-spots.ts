import { spellings } from "../../../base/names.ts";
import type { Plan } from "../../../model/plan.ts";
import { parseSnippet } from "../../../notations/typescript/snippet.ts";
import { classesIn } from "../../../source/classes/members.ts";
import { unobservedFields } from "../../../source/classes/observed.ts";
import { readDeclared } from "../../../source/declarations.ts";
import { modulesOf } from "../../../source/module.ts";
import { nameOf } from "../../../source/scope.ts";
import { walk } from "../../../source/tree.ts";
import { ITERATOR, membersOf } from "../../../values/members.ts";
import { classOf, contains, isTagged, keysOf, kindOf, type Value } from "../../../values/value.ts";
import type { Findings } from "../findings.ts";
import type { JudgedStep } from "./steps.ts";

/** JavaScript, and Python notation, call these without naming them. */
const IMPLIED = ["toString", "valueOf", "toJSON", "then", "next", ITERATOR];
const IMPLIED_IN_PYTHON = ["size", "length", "has", "get", "at", "equals"];

/** Warns where a wrong submission would pass, because nothing looks. */
export function checkBlindSpots(plan: Plan, steps: readonly JudgedStep[], findings: Findings): void {
  const seen = new Set<string>();
  for (const { expected, check, code, line } of steps) {
    if (check || expected.value === undefined) continue;
    contains(expected.value, (part) => {
      const blind = blindnessTo(part);
      const key = `${classOf(part) ?? code?.subject} ${blind?.message}`;
      if (blind && seen.size < seen.add(key).size) findings.warning({ file: plan.file, line, ...blind });
      return false;
    });
  }
  if (plan.classes) checkPrivateState(plan, steps, findings);
}

function blindnessTo(part: Value): { message: string; remedy: string } | undefined {
  const name = classOf(part);
  if (name && kindOf(part) === "object" && keysOf(part).length === 0)
    return {
      message: `the result holds a ${name} without visible fields, so every ${name} passes for it`,
      remedy: "Private fields are not compared. Test what its methods or getters give.",
    };
  if (kindOf(part) === "function")
    return {
      message: "the result holds a function, and any function passes for it",
      remedy: "Keep the result in a variable, and call the function in a step.",
    };
  if (!isTagged(part) || part.t !== "opaque") return undefined;
  if (part.text === "Promise")
    return {
      message: "the result holds a promise, and any promise passes for it",
      remedy: "Await it in the step, as in `await Promise.all(...)`.",
    };
  if (!/Iterator|Generator/.test(part.text)) return undefined;
  return {
    message: "the result holds an iterator, and any iterator passes for it",
    remedy: "Spread it into an array in the step, as in `[...result.items]`.",
  };
}

function checkPrivateState(plan: Plan, steps: readonly JudgedStep[], findings: Findings): void {
  const bodies = new Set(steps.flatMap(({ code }) => code?.body ?? []));
  const named = new Set(IMPLIED);
  for (const body of bodies)
    walk(parseSnippet(`async function step() {${body}\n}`), (node) => {
      const name = nameOf(node);
      for (const each of name === "$py" ? IMPLIED_IN_PYTHON : name ? spellings(name) : []) named.add(each);
    });
  const modules = plan.reference ? modulesOf(plan.reference) : [];
  const classes = classesIn(readDeclared(plan.reference));
  for (const declared of classes) {
    const { name } = declared;
    const [called, compared] = [new Set(named), new Set<string>()];
    const users = steps.filter(({ code, expected }) => {
      let holdsOne = false;
      contains(expected.value ?? null, (part) => {
        if (classOf(part) !== name) return false;
        holdsOne = true;
        for (const key of keysOf(part))
          (membersOf(expected.members, name) ? called : compared).add(String(key).replace(/\(\)$/, ""));
        return false;
      });
      return holdsOne || code?.needs.includes(name);
    });
    const [first] = users;
    for (const { field, readers } of first
      ? unobservedFields(modules, declared, new Set([...called, ...compared]))
      : []) {
      if (compared.has(field) || named.has(field)) continue;
      findings.warning({
        file: plan.file,
        line: first?.line,
        message: `nothing observes what the private ${field} of ${name} holds, so a submission that gets it wrong passes`,
        remedy: `Add a step that uses ${readers.slice(0, 3).join(" or ")}.`,
      });
    }
  }
}
