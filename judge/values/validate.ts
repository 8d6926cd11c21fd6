import { MAX_DEPTH, type Value } from "./value.ts";

/** Whether parsed JSON is a well-formed value. Everything that a child sends passes through here first. */
export function isValue(data: unknown, depth = 0): data is Value {
  if (typeof data === "number") return Number.isFinite(data);
  if (typeof data === "string" || typeof data === "boolean" || data === null) return true;
  if (typeof data !== "object" || depth > MAX_DEPTH) return false;
  const areValues = (list: unknown): list is Value[] =>
    Array.isArray(list) && list.every((item) => isValue(item, depth + 1));
  if (Array.isArray(data)) return areValues(data);

  const { t, text, name, keys, items, up, parents } = data as Record<string, unknown>;
  const hasFields = (count: number): boolean => Object.keys(data).length === count + 1;
  const areTexts = (list: unknown): boolean => Array.isArray(list) && list.every((item) => typeof item === "string");
  const hasEntries = (): boolean => areValues(keys) && areValues(items) && keys.length === items.length;
  switch (t) {
    case "undefined":
    case "hole":
    case "function":
    case "cut":
      return hasFields(0);
    case "number":
      return hasFields(1) && typeof text === "string" && /^(NaN|-?Infinity|-0)$/.test(text);
    case "bigint":
      return hasFields(1) && typeof text === "string" && /^-?\d+$/.test(text);
    case "symbol":
    case "date":
    case "regexp":
    case "opaque":
    case "markup":
      return hasFields(1) && typeof text === "string";
    case "error":
      return (
        hasFields(2 + Number(parents !== undefined) + 2 * Number(keys !== undefined)) &&
        typeof name === "string" &&
        typeof text === "string" &&
        (parents === undefined || areTexts(parents)) &&
        (keys === undefined || (areTexts(keys) && hasEntries()))
      );
    case "set":
      return hasFields(1) && areValues(items);
    case "typed":
      return hasFields(2) && typeof name === "string" && areValues(items);
    case "map":
    case "dict":
      return hasFields(2) && hasEntries();
    case "object":
      return hasFields(typeof name === "string" ? 3 : 2) && hasEntries() && areTexts(keys);
    case "cycle":
      return hasFields(1) && typeof up === "number" && Number.isInteger(up) && up >= 1 && up <= depth;
    default:
      return false;
  }
}
