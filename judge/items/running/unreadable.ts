import { Positions } from "../../base/positions.ts";
import { explainCompileFailure } from "../../explain/compilation.ts";
import type { StepResult } from "../../model/result.ts";
import { parseModule } from "../../source/module.ts";
import type { Session } from "./session.ts";

/**
 * For items that read the source. The compiler strips the types of some code that is no valid TypeScript, such as a type
 * that is declared twice, and a tree of it cannot be had.
 */
export function unreadableIn({ work, setting, words }: Session): Pick<StepResult, "status" | "messages"> | undefined {
  for (const file of Object.keys(work.compiled.program.modules).filter((path) =>
    Object.hasOwn(setting.sources, path),
  )) {
    const { problem, text } = parseModule(file, setting.sources[file] ?? "");
    if (!problem) continue;
    const diagnostics = [{ ...new Positions(file, text).place(problem.offset ?? 0), text: problem.text }];
    const failure =
      problem.offset === undefined ? ({ kind: "too complex" } as const) : ({ kind: "syntax", diagnostics } as const);
    return { status: "compilation error", messages: explainCompileFailure(failure, setting.sources, words) };
  }
  return undefined;
}
