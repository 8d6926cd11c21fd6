import { allows, unionOf, type Type } from "../../../source/types/types.ts";
import type { Conversion } from "../runtime/containers.ts";
import { hasForm, memberOf, partOf, present, shapeOf, wantsBigInt } from "./shapes.ts";
import { both, entries, helper, owner, term, unbraced, type Term } from "./term.ts";

/** A dict is a Map, unless the signature leaves room only for a plain object. */
export function dictKind(wanted: Type): "map" | "object" {
  return allows(wanted, "object") && !allows(wanted, "map") ? "object" : "map";
}

/** Only what a transcript wrote is rebuilt: what a submission returned goes back to it untouched. */
function holdsWritten(type: Type): boolean {
  if (type.kind === "union") return type.options.some(holdsWritten);
  if (type.kind === "tuple") return type.items.some(holdsWritten);
  if ("fields" in type) return type.written === true;
  return "item" in type ? holdsWritten(type.item) : type.kind === "number" && type.form === "int";
}

interface Change {
  conversion: Conversion;
  type: Type;
  shown: string;
}

/** The value, rebuilt as a signature asks; undefined if it fits as it is. */
export function converted(value: Term, wanted: Type): Term | undefined {
  const change = changeFor(value, wanted);
  return change && term(helper("convert", value, JSON.stringify(change.conversion)), change.shown, change.type);
}

function changeFor(value: Term, wanted: Type): Change | undefined {
  const { type } = value;
  const shape = shapeOf(type);
  if (shape === "number" && wantsBigInt(wanted) && !hasForm(type, "float")) {
    return { conversion: { to: "bigint" }, type: { kind: "bigint" }, shown: `BigInt(${value.ts})` };
  }
  if (!holdsWritten(type) || !/array|set|map|object/.test(shape) || allows(wanted, "unknown")) return undefined;
  const inner = (key?: string | number): Change | undefined =>
    changeFor(both("item", partOf(type, key)), partOf(wanted, key));
  const keys = present(wanted).flatMap<string | number>((option) =>
    option.kind === "tuple" ? [...option.items.keys()] : "fields" in option ? [...option.fields.keys()] : [],
  );
  const parts = [...new Set(keys)].flatMap((key) => [inner(key) ?? []].flat().map((change) => ({ key, ...change })));
  const rest = keys.length === 0 ? inner() : undefined;
  const to = /map|object/.test(shape) && !allows(wanted, shape) && allows(wanted, dictKind(wanted)) && dictKind(wanted);
  if (!to && !rest && parts.length === 0) return undefined;

  const conversion: Conversion = {
    to: to || undefined,
    parts: parts.length === 0 ? undefined : Object.fromEntries(parts.map((part) => [part.key, part.conversion])),
    item: rest?.conversion,
  };
  const each =
    parts.map(({ key, shown }) => `key === ${JSON.stringify(key)} ? ${shown} : `).join("") + (rest?.shown ?? "item");
  const item = rest?.type ?? unionOf([partOf(type), ...parts.map((part) => part.type)]);
  if (shape === "set") {
    return { conversion, type: { kind: "set", item }, shown: `new Set([...${value.ts}].map((item) => ${each}))` };
  }
  if (shape === "array") {
    const shown = `${owner(value)}.map((item${rest ? "" : ", key"}) => ${unbraced(each)})`;
    return { conversion, type: { kind: "array", item }, shown };
  }
  const kind = to || (shape as "map" | "object");
  const plain = shape === "map" ? value.ts : entries(value);
  const pairs = each === "item" ? plain : `${entries(value)}.map(([key, item]) => [key, ${each}])`;
  const fields = new Map(
    keys.map((key) => [String(key), parts.find((part) => part.key === key)?.type ?? partOf(type, key)]),
  );
  return {
    conversion,
    type: { kind, fields, key: memberOf(type), item, written: true },
    shown: kind === "map" ? `new Map(${pairs})` : `Object.fromEntries(${pairs})`,
  };
}
