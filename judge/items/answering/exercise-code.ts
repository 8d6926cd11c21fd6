import { dirname, join } from "node:path";
import { InputError, type Place } from "../../base/problem.ts";
import type { Sources } from "../../base/sources.ts";
import { compile, type Compiled, type CompileRequest } from "../../compile/compile.ts";
import type { Compiler } from "../../compile/compiler.ts";
import type { Frame } from "../../model/outcome.ts";
import type { Plan } from "../../model/plan.ts";

/** Compiles the reference or the support code. What is wrong with it is a fault of the exercise. */
export async function compileOwn(
  plan: Plan,
  { entry, files }: Sources,
  compiler: Compiler,
  { packages = [], asCommonJs }: Pick<CompileRequest, "packages" | "asCommonJs"> = {},
): Promise<Compiled> {
  const compiled = await compile({ entries: [entry], files, packages, asCommonJs }, compiler);
  if (!("kind" in compiled)) return compiled;
  if (!("diagnostics" in compiled))
    throw new InputError({
      file: pathOf(plan, entry),
      message: `this file is ${compiled.kind}`,
      remedy: "Make it smaller or simpler.",
    });
  const remedy =
    compiled.kind === "import"
      ? `Import only ${["Node's own modules", ...packages].join(", ")} and files in the exercise's folder.`
      : "Mend the syntax here, or just before: look for a bracket or a quote that is not closed.";
  throw new InputError(
    compiled.diagnostics.map(({ file, line, column, text }) => ({
      file: pathOf(plan, file),
      line,
      column,
      message: text,
      remedy,
    })),
  );
}

export function placeOf(plan: Plan, compiled: Compiled, frame: Omit<Frame, "name">): Place {
  return { file: pathOf(plan, frame.file), ...compiled.sourceMaps.original(frame.file, frame) };
}

export function pathOf(plan: Plan, file: string): string {
  return join(dirname(plan.file), file);
}
