import type { Thrown } from "../model/outcome.ts";
import type { ExpectedException } from "../model/plan.ts";

/** A subclass that sets no name of its own still goes by its class. */
export function nameOf({ name, className }: Thrown): string | undefined {
  return name === "Error" && className && className !== "Object" ? className : name;
}

export function sameException(expected: ExpectedException, thrown: Thrown, isLenient: boolean): boolean {
  if (thrown.stray) return false;
  if (!isLenient) return sameByClass(expected, thrown);
  const sameMessage = expected.message === undefined || expected.message === thrown.message;
  if (expected.name === undefined) return sameMessage;
  if (thrown.name !== undefined) return sameMessage && [thrown.name, thrown.className].includes(expected.name);
  // A string has no name, unless it starts with one.
  if (expected.message === undefined) return thrown.message.split(":")[0] === expected.name;
  return sameMessage || thrown.message === `${expected.name}: ${expected.message}`;
}

/** A thrown string counts with its quotes, and only an object that is no `Error` goes by its `name`. */
function sameByClass(expected: ExpectedException, { sort, name, className, message }: Thrown): boolean {
  const found =
    sort === "string"
      ? { name: "String", message: JSON.stringify(message) }
      : { name: sort === "object" ? name : className, message };
  return (
    sort !== "falsy" &&
    (expected.name ?? found.name) === found.name &&
    (expected.message ?? found.message) === found.message
  );
}
