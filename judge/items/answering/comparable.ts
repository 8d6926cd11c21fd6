import { contains, isCut, isTagged, PRIVATE, type Value } from "../../values/value.ts";

/** Throws for a value that no submission could be held to. */
export function comparableValue(value: Value, fault: (what: string) => Error): Value {
  if (isCut(value)) throw fault("a value that is too large to compare");
  if (contains(value, (part) => isTagged(part) && part.t === "opaque" && part.text.endsWith(PRIVATE))) {
    throw fault(`an instance ${PRIVATE}, which cannot be compared (call one of its methods instead),`);
  }
  if (isTagged(value) && (value.t === "function" || value.t === "opaque"))
    throw fault("a function or an iterator, which cannot be compared,");
  return value;
}
