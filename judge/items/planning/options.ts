import type { Localised } from "../../base/language.ts";
import type { Options } from "../../model/plan.ts";
import type { SpecOptions } from "../../spec/schema.ts";
import { bytes, milliseconds } from "../../spec/units.ts";
import type { Context } from "./context.ts";
import { readFormula } from "./formula.ts";

export function isBlank(text: Localised): boolean {
  return (typeof text === "string" ? [text] : Object.values(text)).every((each) => each.trim() === "");
}

export function nameOf({ name }: { name?: Localised | undefined }): { name?: Localised } {
  return name === undefined || isBlank(name) ? {} : { name };
}

/** The options around a part of the spec, with its own on top. */
export function inherit(context: Context, outer: Options, own: SpecOptions): Options {
  if (
    (own.limits ?? own.hint ?? own.tolerance ?? own.exceptions ?? own.anyOrder ?? own.pure ?? own.check) === undefined
  )
    return outer;
  const { time, memory, output } = own.limits ?? {};
  const hint = own.hint ?? outer.hint;
  const check = readFormula(context, own, "check") ?? outer.check;
  const { relative = outer.tolerance, absolute = outer.absolute } =
    typeof own.tolerance === "object" ? own.tolerance : { relative: own.tolerance };
  const exceptions = own.exceptions ?? outer.exceptions ?? "lenient";
  const options: Options = {
    limits: {
      timeMs: time === undefined ? outer.limits.timeMs : milliseconds(time),
      memoryBytes: memory === undefined ? outer.limits.memoryBytes : bytes(memory),
      outputBytes: output === undefined ? outer.limits.outputBytes : bytes(output),
    },
    tolerance: relative,
    ...(absolute !== undefined && { absolute }),
    ...(exceptions !== "lenient" && { exceptions }),
    anyOrder: own.anyOrder ?? outer.anyOrder,
    pure: own.pure ?? outer.pure,
    ...(hint !== undefined && !isBlank(hint) && { hint }),
    ...(check && { check }),
  };
  const key = JSON.stringify(options);
  if (!context.options.has(key)) context.options.set(key, options);
  return context.options.get(key) ?? options;
}
