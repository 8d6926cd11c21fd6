import type { Context } from "./context.ts";

/** The one of these keys that a mapping has. Reports it if there is none, or more. */
export function soleKey<Key extends string>(
  { findings, origins }: Context,
  own: Partial<Record<Key, unknown>>,
  keys: readonly Key[],
  what: string,
): Key | undefined {
  const [first, second] = keys.filter((key) => own[key] !== undefined);
  if (second)
    return findings.add(
      origins.keyOf(own, second),
      `${what} cannot have both "${first}" and "${second}"`,
      "Make two of it: start each with `- `.",
    );
  if (!first && origins.isWhole(own))
    findings.add(origins.nodeOf(own), `${what} needs one of the keys ${keys.join(", ")}`);
  return first;
}
