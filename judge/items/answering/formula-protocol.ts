import type { Compiled } from "../../compile/compile.ts";
import type { Frame } from "../../model/outcome.ts";

export const FORMULA_BUNDLE = "formulas.cjs";

export type Support = Pick<Compiled, "program" | "order">;

export interface Fault {
  /** In the compiled support code. Without one, the place is `line` of the spec. */
  frame?: Frame | undefined;
  line?: number | undefined;
  message: string;
  remedy: string;
}

/** `service` names a function in the thread's table. `answer` is to the question that the thread asked last. */
export type ToThread = { service: string; input: unknown } | { answer: unknown };

export type FromThread = { question: unknown } | { result: unknown; hasLookedOutside: boolean } | { fault: Fault };
