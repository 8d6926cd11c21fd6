import { lacksMethod } from "../../compare/exception.ts";
import type { Code } from "../../model/code.ts";
import type { Outcome } from "../../model/outcome.ts";
import type { Expected } from "../../model/plan.ts";
import type { Call } from "../../run/protocol.ts";
import { isNothing, type Value } from "../../values/value.ts";

/** What the reference did in a step, besides what the step expects. */
export interface Seen {
  prints?: true;
  returns?: "nothing" | "something";
  promise?: boolean;
  isThis?: true;
  /** The class of what its method was called on. */
  receiver?: string;
  lacksMethod?: true;
  /** Of a call that returned nothing, by their position. */
  arguments?: { position: number; index: number; after: Value; isChanged: boolean }[];
}

/** One step's part of an answer. */
export type Sighting = Expected & { seen?: Seen };

/** What to ask of the reference's child, so that `seenIn` has all that it needs. */
export function studying(code: Code): Pick<Call, "arguments"> {
  return code.call?.watched.length ? { arguments: "if void" } : {};
}

export function seenIn({ ending, stdout, arguments: watched }: Outcome, code: Code): Seen {
  const prints = stdout !== "" && { prints: true as const };
  if (ending.kind !== "returned")
    return { ...prints, ...(ending.kind === "threw" && lacksMethod(ending.error) && { lacksMethod: true }) };
  const changes = code.call?.watched.flatMap(([position, index]) => {
    const found = watched?.findLast((change) => change.index === index);
    return found
      ? [
          {
            position,
            index,
            after: found.after,
            isChanged: JSON.stringify(found.before) !== JSON.stringify(found.after),
          },
        ]
      : [];
  });
  return {
    ...prints,
    returns: isNothing(ending.value) ? "nothing" : "something",
    ...(!code.awaits && { promise: ending.promise === true }),
    ...(ending.receiver !== undefined && { receiver: ending.receiver }),
    ...(ending.isThis && { isThis: true }),
    ...(changes?.length && { arguments: changes }),
  };
}
