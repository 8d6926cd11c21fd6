import type { Literal } from "acorn";
import { distance } from "fastest-levenshtein";
import { atCost, known, type Repair } from "../repair.ts";
import type { Spot } from "../spot.ts";

const CHARACTER_CODES = [26, 32, 47, 48, 57, 58, 64, 65, 90, 91, 96, 97, 122, 123];
const MAX_BORROWED = 8;
const SHORT = 12;
const MIRRORS = "()[]{}<>";

/** Another constant, or a variable in its place. */
export function* constantEdits(spot: Spot): Iterable<Repair> {
  const { node } = spot;
  if (node.type !== "Literal" || !spot.isValue) return;
  const { value } = node;
  if (typeof value === "number") yield* otherNumbers(spot, value);
  if (typeof value === "string") yield* otherStrings(spot, value);
  if (typeof value === "boolean") yield* otherTruths(spot, node);
  if (value === null) yield* atCost(3, ...["undefined", '""', "0", "[]"].map((text) => spot.replace(text)));
  if (node.regex) {
    const { pattern, flags } = node.regex;
    const toggled = ["g", "i"].map((flag) => (flags.includes(flag) ? flags.replace(flag, "") : flags + flag));
    yield* atCost(2, ...toggled.map((other) => spot.replace(`/${pattern}/${other}`)));
  }
  yield* atCost(3.75, ...spot.namesOf(spot.sortOf()).map((name) => spot.replace(name)));
}

function* otherNumbers(spot: Spot, value: number): Iterable<Repair> {
  const { parent, code } = spot;
  const needsBrackets = parent !== undefined && "operator" in parent && /-$|\*\*/.test(parent.operator);
  const as = (...others: number[]): Repair["edits"] =>
    others.map((other) => spot.replace(other < 0 && needsBrackets ? `(${other})` : String(other)));
  yield* known("offByOne", { cost: 2 }, ...as(value + 1, value - 1));
  yield* atCost(3, ...as(0, 1, 2, -value, ...(value > 4 ? [value * 10, value / 10] : [])));
  yield* atCost(
    4,
    ...as(-1, 10, value + 2, value - 2, value * 2, value / 2, ...[...code.numbers].slice(0, MAX_BORROWED)),
  );
  if (value > 20 && ["charCodeAt", "codePointAt", "fromCharCode"].some((name) => code.properties.has(name)))
    yield* atCost(3.5, ...as(...CHARACTER_CODES));
  if (parent?.type !== "VariableDeclarator") return;
  const firsts = spot.namesOf("array").map((name) => `${name}[0]`);
  yield* known(
    "startingValue",
    { cost: value === 0 ? 1.9 : 2.5 },
    ...["Infinity", "-Infinity", ...firsts].map((text) => spot.replace(text)),
  );
}

function* otherStrings(spot: Spot, value: string): Iterable<Repair> {
  const as = (...others: string[]): Repair["edits"] => others.map((other) => spot.replace(JSON.stringify(other)));
  const isNear = (other: string): boolean =>
    value.length > 2 && other.length < 200 && distance(value, other) <= Math.max(1, value.length / 3);
  const mirror = value.length === 1 && MIRRORS.includes(value) ? MIRRORS[MIRRORS.indexOf(value) ^ 1] : undefined;
  yield* atCost(2, ...as(...spot.clues.strings.filter(isNear), ...(mirror ?? "")));
  yield* atCost(3, ...as("", " ", value.toLowerCase(), value.toUpperCase(), `${value} `, value.trim()));
  yield* atCost(3, ...as(value + value.toUpperCase()), ...as(...[...spot.code.strings].slice(0, MAX_BORROWED)));
  const texts = value.length === 1 ? [...new Set(spot.clues.strings.join(""))] : spot.clues.strings;
  yield* atCost(4, ...as(...texts.slice(0, 2 * MAX_BORROWED)));
  if (value.length > 1 && value.length <= SHORT)
    yield* atCost(4, ...as(...[...value].map((_, index) => value.slice(0, index) + value.slice(index + 1))));
}

function* otherTruths(spot: Spot, node: Literal): Iterable<Repair> {
  const flip = (truth: Literal): Repair["edits"][number] => spot.replace(String(!truth.value), truth);
  yield* atCost(1.5, flip(node));
  const routine = spot.code.routineOf(node);
  const all = (routine ? spot.code.inside(routine) : []).filter(
    (part): part is Literal => part.type === "Literal" && typeof part.value === "boolean",
  );
  if (all.length > 1) yield* atCost(2.5, [node, ...all.filter((other) => other !== node)].map(flip));
}
