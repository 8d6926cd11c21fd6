import { nearest } from "../../../base/nearest.ts";
import type { Parameter } from "../../../source/types/signatures.ts";
import { UNKNOWN, VOID, unionOf, type Type } from "../../../source/types/types.ts";
import { spellingIn } from "../names.ts";
import type { Expression, ExpressionOf } from "../syntax/ast.ts";
import type { Context } from "./context.ts";
import { dictLiteral, spreadable } from "./literals.ts";
import { partOf, present } from "./shapes.ts";
import { both, refuse, type Term } from "./term.ts";

export type Call = ExpressionOf<"call">;

/** Puts keyword arguments in the place of their parameter, and leaves gaps empty. */
export function placed(label: string, { positional, keywords }: Call, names: string[]): (Expression | undefined)[] {
  const places: (Expression | undefined)[] = [...positional];
  if (keywords.length > 0 && positional.some(({ kind }) => kind === "starred")) {
    refuse("cannot place keyword arguments after a starred one", "Pass every argument by position.");
  }
  for (const { name, value } of keywords) {
    // A word such as `default` cannot name a parameter in JavaScript.
    const index = names.indexOf(spellingIn(names, name) ?? `${name}_`);
    if (index < 0) {
      const guess = nearest(name, names);
      const known = names.filter(Boolean).join(", ") || "none";
      refuse(`${label} has no parameter ${name}`, guess ? `Did you mean ${guess}?` : `Its parameters are: ${known}.`);
    }
    if (places[index]) refuse(`${label} gets two values for ${name}`, "Remove one of them.");
    places[index] = value;
  }
  return Array.from(places);
}

/** The arguments for a function of the exercise, built as its parameters ask. */
export function argumentsFor(context: Context, label: string, call: Call, parameters: Parameter[] | undefined): Term[] {
  if (!parameters && call.keywords.length > 0) {
    refuse(
      `cannot place the keyword arguments of ${label} without its parameter names`,
      `Declare ${label} in the reference, or pass the arguments by position.`,
    );
  }
  const all = parameters ?? [];
  const names = all.map(({ name, rest }) => (rest ? "" : name));
  const { keywords, options } = splitOptions(call, all, names);
  const places = placed(label, { ...call, keywords }, names);
  const starred = places.findIndex((place) => place?.kind === "starred");
  const wantedAt = (index: number): Type => {
    const parameter = all[index] ?? all.at(-1);
    if (parameter?.rest) return partOf(parameter.type);
    if (!parameter || index >= all.length || (starred >= 0 && index >= starred)) return UNKNOWN;
    return parameter.optional ? unionOf([parameter.type, VOID]) : parameter.type;
  };
  const length = options.length > 0 ? all.length : places.length;
  return Array.from({ length }, (_, index) => {
    const place = places[index];
    if (place) return spreadable(context, place, wantedAt(index));
    if (options.length > 0 && index === length - 1) return dictLiteral(context, options, wantedAt(index));
    if (!all[index]?.optional) refuse(`${label} gets no value for ${names[index]}`, "Pass it, or give it a default.");
    return both("undefined", VOID);
  });
}

/** Keywords that name fields of a last parameter go into an options object. */
function splitOptions(
  call: Call,
  parameters: Parameter[],
  names: string[],
): { keywords: Call["keywords"]; options: { key: Expression; value: Expression }[] } {
  const last = call.positional.length < parameters.length ? parameters.at(-1) : undefined;
  const fields = present(last?.type ?? UNKNOWN).flatMap((type) =>
    type.kind === "object" ? [...type.fields.keys()] : [],
  );
  const fieldFor = (name: string): string | undefined =>
    spellingIn(names, name) ? undefined : spellingIn(fields, name);
  if (call.keywords.some(({ name }) => name === last?.name)) return { keywords: call.keywords, options: [] };
  return {
    keywords: call.keywords.filter(({ name }) => !fieldFor(name)),
    options: call.keywords.flatMap(({ name, value }) => {
      const field = fieldFor(name);
      return field ? [{ key: { kind: "string", value: field }, value }] : [];
    }),
  };
}

/**
 * Places the arguments of one of Python's own functions. In `signature`, `?` marks an optional parameter and `=` one
 * that is also keyword-only.
 */
export function placedBuiltin(label: string, call: Call, signature: string): (Expression | undefined)[] {
  const parameters = signature.split(" ").filter(Boolean);
  const places = placed(
    label,
    call,
    parameters.map((name) => name.replace(/[?=]$/, "")),
  );
  const tooMany = call.positional.length > parameters.filter((name) => !name.endsWith("=")).length;
  const missing = parameters.some((name, index) => /\w$/.test(name) && !places[index]);
  if (tooMany || missing || call.positional.some(({ kind }) => kind === "starred")) {
    refuse(`cannot translate ${label} with these arguments`, `It takes (${parameters.join(", ")}).`);
  }
  return places;
}
