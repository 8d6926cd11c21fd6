import type { TypeCase } from "../../model/plan.ts";

/** As TypeScript to paste. */
export function shownCode({ form, code }: TypeCase): string {
  return form === "type" ? `type Result = ${code}` : code;
}

export function labelOfTypeCase({ form, code }: TypeCase): string {
  return form === "type" ? code : `${form === "typeOf" || form === "signature" ? "typeof" : form} ${code}`;
}
