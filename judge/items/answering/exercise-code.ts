import { dirname, join } from "node:path";
import { InputError, type Place } from "../../base/problem.ts";
import type { Sources } from "../../base/sources.ts";
import { compile, type Compiled, type CompileRequest } from "../../compile/compile.ts";
import type { Compiler } from "../../compile/compiler.ts";
import type { CompileFailure } from "../../compile/program.ts";
import { inSurroundings } from "../../compile/surroundings.ts";
import type { Frame } from "../../model/outcome.ts";
import type { Plan } from "../../model/plan.ts";
import { listedIn } from "../../model/surroundings.ts";

/** Compiles the reference or the support code. What is wrong with it is a fault of the exercise. */
export async function compileOwn(
  plan: Plan,
  { entry, files }: Sources,
  compiler: Compiler,
  { packages = [], asCommonJs }: Pick<CompileRequest, "packages" | "asCommonJs"> = {},
): Promise<Compiled> {
  const request = { entries: [entry], files, packages, asCommonJs };
  // Support code runs outside the sandbox, and so without its surroundings.
  const compiled = await compile(asCommonJs ? request : inSurroundings(plan, request), compiler);
  if (!("kind" in compiled)) return compiled;
  throw faultOf(plan, entry, compiled, asCommonJs ? packages : plan.packages ? listedIn(plan.packages) : []);
}

/** Compiles a solution with what the exercise puts beside it. What is wrong with that is a fault of the exercise. */
export async function compileIn(
  plan: Plan,
  own: CompileRequest,
  compiler: Compiler,
): Promise<Compiled | CompileFailure> {
  const request = inSurroundings(plan, own);
  const compiled = await compile(request, compiler);
  const file = "diagnostics" in compiled ? compiled.diagnostics[0]?.file : undefined;
  if ("kind" in compiled && file !== undefined && request.beside?.files.includes(file))
    throw faultOf(plan, file, compiled, plan.packages ? listedIn(plan.packages) : []);
  return compiled;
}

function faultOf(plan: Plan, entry: string, compiled: CompileFailure, packages: readonly string[]): InputError {
  if (!("diagnostics" in compiled))
    return new InputError({
      file: pathOf(plan, entry),
      message: `this file is ${compiled.kind}`,
      remedy: "Make it smaller or simpler.",
    });
  const remedy =
    compiled.kind === "import"
      ? `Import only ${["Node's own modules", ...packages].join(", ")} and files in the exercise's folder.${entry === plan.support?.entry ? "" : " List a package under `packages`."}`
      : "Mend the syntax here, or just before: look for a bracket or a quote that is not closed.";
  return new InputError(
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
