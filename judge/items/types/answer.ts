import { InputError } from "../../base/problem.ts";
import type { Plan, TypeAnswer, TypeCase } from "../../model/plan.ts";
import { modulesOf } from "../../source/module.ts";
import { augmentsOthers } from "../../source/type-scope.ts";
import type { Answerer } from "../answering/answerer.ts";
import { inspect, type Inspection } from "./inspect.ts";
import type { Query } from "./modules.ts";

/** What each case means in the reference's terms, so that no declaration of a submission can change what is expected. */
export async function answerTypeCases(items: TypeCase[], { plan, toolchain }: Answerer): Promise<TypeAnswer[]> {
  const open = items.filter(({ known }) => !known);
  const { entry = "", files = {} } = plan.reference ?? {};
  const keepsAugmentations =
    open.length > 0 && plan.reference !== undefined && modulesOf(plan.reference).some(augmentsOthers);
  const queries = open.map((item): Query =>
    item.is ? { form: "type", ...item.is, classes: item.classes, mayLack: true } : item,
  );
  const found =
    open.length > 0
      ? await inspect({ entries: [entry], files, plan, keepsAugmentations }, queries, toolchain.compiler)
      : [];
  return items.map(
    (item) =>
      item.known ?? {
        ...answerOf(plan, item, found[open.indexOf(item)] as Inspection),
        ...(keepsAugmentations && { keepsAugmentations }),
      },
  );
}

function answerOf({ file, reference }: Plan, { form, line, is }: TypeCase, found: Inspection): TypeAnswer {
  const fault = (message: string, remedy: string): InputError => new InputError({ file, line, message, remedy });
  if (form === "accepts" || (form === "rejects" && !reference)) return {};
  if (found.kind === "missing")
    throw fault(`the reference does not declare ${found.name}`, "Declare it at the top level.");
  if (found.kind !== "done")
    throw fault("the expected type is too complex for the compiler, or has no end", "Ask about a smaller type.");
  if (form === "rejects") return { errors: found.errors.map(({ code = 0, line: at }) => ({ code, line: at })) };
  const [error] = found.errors;
  if (!error) return { shape: found.shape };
  const remedy = is
    ? `A type can name the standard types${reference ? " and the reference's" : ""}. A string literal needs two pairs of quotes, as in '"a"'.`
    : "Mend the case, or the reference.";
  throw fault(
    `${is ? '"is" is no valid type' : "the reference gives no type here"}: ${error.text.split("\n")[0]}`,
    remedy,
  );
}
