import { compileFunction } from "node:vm";
import type { ExampleStep } from "../../model/example.ts";
import { encode } from "../../values/encode.ts";
import { hasSource, show } from "../../values/print.ts";

const WRAPPED_FROM = 70;

/** A fresh copy of the values of a trial. */
export function valuesOf(given: Record<string, string>): Record<string, unknown> {
  const values = compileFunction(`return [${Object.values(given).join()}];`)() as unknown[];
  return Object.fromEntries(Object.keys(given).map((name, index) => [name, values[index]]));
}

/** A trial's values laid out for a reader. */
export function readable(given: Record<string, string>): Record<string, string> {
  const values = valuesOf(given);
  const layOut = (name: string, source: string): string => {
    const value = encode(values[name]);
    return source.length > WRAPPED_FROM && hasSource(value) && !source.includes("Object.assign(")
      ? show(value, Infinity)
      : source;
  };
  return Object.fromEntries(Object.entries(given).map(([name, source]) => [name, layOut(name, source)]));
}

export function withValues(given: Record<string, string>): NonNullable<ExampleStep["given"]> {
  const values = valuesOf(given);
  return Object.fromEntries(
    Object.entries(given).map(([name, source]) => [name, { source, value: encode(values[name]) }]),
  );
}
