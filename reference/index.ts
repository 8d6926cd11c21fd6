export * as fc from "fast-check";
export { between, matches, proportion, within, type Check, type Verdict } from "./checks.ts";
export { collection, distinct, lines, list, mapOf, record, setOf, shuffled, tuple } from "./containers.ts";
export { bool, code, float, int, oneOf, text, word } from "./scalars.ts";
