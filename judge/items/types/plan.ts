import type { Options, TypeCase } from "../../model/plan.ts";
import { lastExpression, statementsToJavaScript } from "../../notations/typescript/expression.ts";
import { stripTypes } from "../../notations/typescript/snippet.ts";
import { isType, valueIn } from "../../source/declarations.ts";
import { parseModule } from "../../source/module.ts";
import { outerNamesOfTypeScript } from "../../source/type-scope.ts";
import type { SpecTab, SpecTypeCase } from "../../spec/schema.ts";
import { needReference, type Context } from "../planning/context.ts";
import { readCode } from "../planning/formula.ts";
import { inherit, nameOf } from "../planning/options.ts";
import { soleKey } from "../planning/sole-key.ts";

const FORMS = ["type", "typeOf", "accepts", "rejects", "signature"] as const;

export function planTypeCases(context: Context, { typeCases = [] }: SpecTab, options: Options): TypeCase[] {
  return typeCases.flatMap((own) => planTypeCase(context, own, options) ?? []);
}

function planTypeCase(context: Context, own: SpecTypeCase, outer: Options): TypeCase | undefined {
  const { findings, origins, declared, hasReference } = context;
  const form = soleKey(context, own, FORMS, "a type case");
  if (!form) return undefined;
  const node = origins.nodeOf(own);
  const takesType = form === "type" || form === "typeOf";
  if (takesType && own.is === undefined && origins.isWhole(own))
    findings.add(
      node,
      `"${form}" needs the key "is"`,
      'Add the type that is expected, or `is: "?"` to ask the reference.',
    );
  if (!takesType && own.is !== undefined)
    findings.add(origins.keyOf(own, "is"), `"is" goes with "type" or "typeOf", and not with "${form}"`, "Remove it.");
  const asks = form === "signature" || own.is?.trim() === "?";
  if (asks) needReference(context, form === "signature" ? "`signature`" : '"?"', "write the type under `is`", node);

  const namesIn = (typescript: string): string[] =>
    outerNamesOfTypeScript(parseModule("case.ts", typescript)).filter(
      (name) => !hasReference || declared.byName.has(name),
    );
  const readType = (code: string): { code: string; names: string[] } => {
    const whole = `declare const it: ${code}\n;`;
    stripTypes(whole);
    return { code, names: namesIn(whole) };
  };
  const read = readCode(context, own, form, (code) => {
    if (form === "type") return readType(code);
    const complain = (message: string, remedy: string): undefined =>
      findings.add(origins.nodeOf(own, form), message, remedy);
    if (form === "signature" && hasReference && !declared.byName.has(code))
      return complain(
        `the reference declares no ${code}`,
        "Write the name of one of its functions, classes, constants or types.",
      );
    const javascript = statementsToJavaScript(code);
    if (form === "typeOf" && !lastExpression(javascript))
      return complain('"typeOf" must end with an expression', "For a type, use `type`.");
    const whole = form === "typeOf" && code.startsWith("{") ? `(${code})` : code;
    return { code: whole, names: namesIn(whole) };
  });
  const is = takesType && !asks ? readCode(context, own, "is", readType) : undefined;
  const { line } = findings.place(node);
  const options = inherit(context, outer, own);
  const types =
    form === "signature" ? (declared.byName.get(read?.code ?? "") ?? []).map((each) => isType(each.node)) : [];
  const isKnown = (name: string): boolean =>
    declared.exported.size === 0 ||
    declared.exported.has(name) ||
    [read, is].some((each) => each?.names.includes(name));
  const classes = [...declared.byName].flatMap(([name, [first]]) =>
    first && valueIn(first.node)?.type.startsWith("Class") && isKnown(name) ? name : [],
  );
  return (
    read && {
      kind: "type",
      line,
      ...nameOf(own),
      options,
      form,
      ...read,
      ...(is && { is }),
      ...(types.includes(true) && { side: types.includes(false) ? "both" : "type" }),
      ...(form === "signature" && classes.includes(read.code) && { side: "class" }),
      ...(hasReference ? { classes } : { mayLack: true }),
    }
  );
}
