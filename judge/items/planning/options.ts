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
  const options = merged(context, outer, own);
  // The code that is planned next runs under these options.
  if (options.clock && !context.declared.offered.has("clock")) context.surroundings.add("clock");
  else if (!context.besideNames.includes("clock")) context.surroundings.delete("clock");
  return options;
}

function merged(context: Context, outer: Options, own: SpecOptions): Options {
  if (
    (own.limits ??
      own.hint ??
      own.tolerance ??
      own.exceptions ??
      own.anyOrder ??
      own.pure ??
      own.check ??
      own.clock ??
      own.html) === undefined
  )
    return outer;
  if (own.html !== undefined && outer.html === undefined)
    context.findings.add(
      context.origins.keyOf(own, "html"),
      '"html" needs a document',
      "Add `environment: dom` at the top of the spec.",
    );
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
    ...((own.clock ?? outer.clock) === "fake" && { clock: "fake" }),
    ...(outer.html !== undefined && { html: own.html ?? outer.html }),
  };
  const key = JSON.stringify(options);
  if (!context.options.has(key)) context.options.set(key, options);
  return context.options.get(key) ?? options;
}
