import { harmless } from "../../base/text.ts";
import type { Notation } from "../../notations/brackets.ts";
import { hasSource, show, toSource } from "../../values/print.ts";
import { contains, isTagged, kindOf, type Value } from "../../values/value.ts";
import { yamlString } from "./yaml.ts";

/** An instance of a class is never written: its fields are not the way to make one. */
export function writeValue(value: Value, notation: Notation, mayWrap = false): string | undefined {
  const isInstance = (part: Value): boolean => isTagged(part) && part.t === "object" && part.name !== undefined;
  if (!hasSource(value) || contains(value, isInstance)) return undefined;
  if (notation === "python") return pythonValue(value, false);
  if (contains(value, (part) => kindOf(part) === "dict")) return undefined;
  const text = mayWrap && !contains(value, (part) => kindOf(part) === "hole") ? show(value, Infinity) : toSource(value);
  return harmless(text) === text ? text : undefined;
}

function pythonValue(value: Value, hashable: boolean): string | undefined {
  const group = (open: string, parts: (string | undefined)[], close: string): string | undefined =>
    parts.includes(undefined) ? undefined : open + parts.join(", ") + close;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  if (typeof value === "string") {
    const literal = yamlString(value);
    return /['"]/.test(value) ? literal : `'${literal.slice(1, -1)}'`;
  }
  if (value === null) return "None";
  if (Array.isArray(value)) {
    const items = value.map((item) => pythonValue(item, hashable));
    return hashable ? group("(", items, items.length === 1 ? ",)" : ")") : group("[", items, "]");
  }
  switch (value.t) {
    case "undefined":
      return "None";
    case "bigint":
      return value.text;
    case "number":
      return value.text === "-0" ? "0" : `float('${value.text.replace("Infinity", "inf").toLowerCase()}')`;
    case "set": {
      const members = value.items.map((item) => pythonValue(item, true));
      if (members.length === 0) return hashable ? "frozenset()" : "set()";
      return hashable ? group("frozenset({", members, "})") : group("{", members, "}");
    }
    case "map":
    case "dict":
    case "object": {
      const entries = value.items.map((item, index) => {
        const pair = [pythonValue(value.keys[index] ?? null, true), pythonValue(item, false)];
        return pair.includes(undefined) ? undefined : pair.join(": ");
      });
      return group("{", entries, "}");
    }
    default:
      return undefined;
  }
}
