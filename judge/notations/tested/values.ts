import type { YamlNode, YamlScalar } from "../../spec/nodes.ts";
import { NotationError } from "../notation.ts";
import { cast, typeNamed, type Literal, type TypeName } from "./literals.ts";
import { readPythonValue } from "./notation.ts";
import { scalarOf } from "./pyyaml.ts";
import { Mistake, refuseTranslations } from "./reader.ts";

const NOTHING: TypeName[] = ["nothing", "null", "undefined"];

/** The value of a `return`. Only there is `!expression` read as Python; deeper down it is text. */
export function readValue(node: YamlNode): Literal {
  if (node.tag !== "!expression") return readYamlValue(node);
  if (node.kind === "scalar") return readPythonValue(node.text);
  throw new NotationError("!expression takes text", { remedy: "Put the expression in quotes." });
}

function readYamlValue(node: YamlNode): Literal {
  refuseTranslations(node);
  const tag = node.tag === "!!set" ? "!set" : node.tag;
  if (tag === undefined || /^!(!|$|expression$|path$)/.test(tag)) return untagged(node);
  const type = typeNamed(tag.slice(1));
  if (!type)
    throw new Mistake(node, `unknown tag ${tag}`, "Use !expression, !oracle, or a type such as !set or !object.");
  const inner = node.kind === "scalar" ? scalarAs(type, node) : untagged(node);
  const literal = cast(type, type === "set" && "keys" in inner ? { type, items: inner.keys } : inner);
  if (literal) return literal;
  throw new Mistake(node, `this value does not fit the tag ${tag}`);
}

/** Under a type tag, a number is read by Python's rules and not by YAML's. */
function scalarAs(type: TypeName, node: YamlScalar): Literal {
  if (NOTHING.includes(type)) return { type: "nothing" };
  if (type === "text") return { type, value: node.text };
  const text = node.text.trim().replaceAll("_", "");
  if (/^[-+]?\d+$/.test(text)) return { type: "integer", value: BigInt(text) };
  if (/^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|infinity|nan)$/i.test(text))
    return { type: "real", value: Number(text.replace(/inf\w*/i, "Infinity")) };
  return untagged({ ...node, style: "plain", tag: undefined });
}

function untagged(node: YamlNode): Literal {
  if (node.kind === "sequence") return { type: "sequence", items: node.items.map(readYamlValue) };
  if (node.kind === "mapping") {
    const entries = [...node.entries.values()];
    return {
      type: "map",
      keys: entries.map(({ key }) => readYamlValue(key)),
      items: entries.map(({ value }) => readYamlValue(value)),
    };
  }
  const value = scalarOf(node);
  switch (typeof value) {
    case "bigint":
      return { type: "integer", value };
    case "number":
      return { type: "real", value };
    case "boolean":
      return { type: "boolean", value };
    case "string":
      return { type: "text", value };
    default:
      return { type: "nothing" };
  }
}
