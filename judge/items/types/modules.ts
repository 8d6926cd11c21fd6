import type { Node } from "@oxc-project/types";
import { virtualPath } from "../../compile/compiler.ts";
import type { Plan, TypeCase } from "../../model/plan.ts";
import type { ObjectNode } from "../../model/type-shape.ts";
import { readDeclared, valueIn } from "../../source/declarations.ts";
import { applyEdits } from "../../source/edits.ts";
import { parseModule, type ParsedModule } from "../../source/module.ts";
import { augmentationsIn, type TypeOffer } from "../../source/type-scope.ts";
import { typedTree } from "../../source/typed.ts";

/** Code to put to the compiler, and the names that it takes from a program. */
export type Query = Pick<TypeCase, "form" | "code" | "names" | "mayLack" | "side" | "classes">;

export interface Subject {
  entries: readonly string[];
  files: Record<string, string>;
  plan: Plan;
  /** For an exercise that is about `declare global`. */
  keepsAugmentations?: boolean | undefined;
}

const IT = "$it";

/** With an export for each name that is wanted of it. */
export function textOf(
  module: ParsedModule,
  { keepsAugmentations }: Subject,
  offers: ReadonlyMap<string, TypeOffer | undefined>,
): string {
  const exports = [...offers].flatMap(([name, offer]) =>
    offer?.file === module.file && offer.local ? [`${offer.local} as $${name}`] : [],
  );
  // It cannot stand beside other exports.
  const assignments =
    exports.length > 0 ? typedTree(module).body.filter(({ type }) => type === "TSExportAssignment") : [];
  const dropped = [...assignments, ...(keepsAugmentations ? [] : augmentationsIn(module))];
  const text = applyEdits(
    module.text,
    dropped.map(({ start, end }) => ({ start, end, text: "" })),
  );
  return exports.length > 0 ? `${text}\n;export { ${exports.join(", ")} };` : text;
}

export interface Written {
  text: string;
  /** Of the name whose type is asked. */
  position?: number;
  /** For `both`, the value's type and the declared one. */
  asks?: "value" | "class" | "declaration" | "both";
  restriction?: ObjectNode["restriction"];
}

/** The imports take the first line, so that the code keeps its lines after it. */
export function moduleFor(
  { form, code, names, side }: Query,
  offers: ReadonlyMap<string, TypeOffer | undefined>,
  subject: Subject,
): Written {
  const imports = names.flatMap((name) => {
    const offer = offers.get(name);
    return offer
      ? [`import { ${offer.exported ?? `$${name}`} as ${name} } from ${JSON.stringify(virtualPath(offer.file))};`]
      : [];
  });
  const head = `${imports.join("")}\n`;
  const around = (before: string, after: string, asks: Written["asks"] = "value"): Written => {
    return { text: `${head}${before}${IT}${after}`, position: head.length + before.length, asks };
  };
  if (form === "accepts" || form === "rejects") return { text: head + code };
  if (form === "type") return around("declare const ", `: ${code}\n;`);
  if (form === "typeOf") {
    const last = parseModule("case.ts", code).tree.body.at(-1);
    const start = last?.type === "ExpressionStatement" ? last.start : 0;
    return around(`${code.slice(0, start)};const `, ` = (${code.slice(start).replace(/;$/, "")}\n);`);
  }
  const offer = offers.get(code);
  const declared = offer && readDeclared({ entry: offer.file, files: subject.files }).byName.get(offer.local ?? code);
  const nodes = declared?.map(({ node }) => node) ?? [];
  if (side === "type") return around(`export type { ${code} as `, " };", "declaration");
  const own = nodes.map(valueIn).find((node) => node?.type.startsWith("Class"));
  if (side !== "class")
    return around(
      "declare const ",
      `: typeof ${code};${side ? `export type { ${code} as $declared };` : ""}`,
      side ? "both" : "value",
    );
  const keys = `keyof typeof ${code} | keyof (typeof ${code})["prototype"]`;
  return {
    ...around("declare const ", `: typeof ${code}, keys: ${keys};`, "class"),
    restriction: own ? restrictionOf(own) : undefined,
  };
}

function restrictionOf(node: Node): ObjectNode["restriction"] {
  if (node.type !== "ClassDeclaration" && node.type !== "ClassExpression") return undefined;
  const access = node.body.body.flatMap(
    (each) => ("kind" in each && each.kind === "constructor" && each.accessibility) || [],
  )[0];
  return node.abstract ? "abstract" : access === "public" ? undefined : access;
}
