import { posix } from "node:path";
import { InputError } from "../../base/problem.ts";
import type { Compiler } from "../../compile/compiler.ts";
import type { Program } from "../../compile/program.ts";
import type { Bug, Plan, Solution } from "../../model/plan.ts";
import { VEIL } from "../../run/protocol.ts";
import { applyEdits, insertAt, type Edit } from "../../source/edits.ts";
import { chooseEntries } from "../../source/entries.ts";
import { parseModule } from "../../source/module.ts";
import { isFunction, walk } from "../../source/tree.ts";
import type { Answerer } from "../answering/answerer.ts";
import { compileIn, compileOwn, pathOf } from "../answering/exercise-code.ts";

export interface BugAnswer {
  program: Program;
  /** With a tab's first bug: the reference, and then the correct samples. */
  right?: Program[];
}

export async function answerBugs(items: Bug[], { plan, toolchain: { compiler } }: Answerer): Promise<BugAnswer[]> {
  const { reference, tested } = plan as Required<Plan>;
  const build = async (solution: Solution): Promise<Program> => veiled(await compileSolution(plan, solution, compiler));
  const right = [
    veiled((await compileOwn(plan, reference, compiler)).program),
    ...(await Promise.all(tested.samples.map(build))),
  ];
  const programs = await Promise.all(items.map(({ solution }) => build(solution as Solution)));
  return programs.map((program, index) => ({ program, ...(index === 0 && { right }) }));
}

export async function compileSolution(plan: Plan, { path, files }: Solution, compiler: Compiler): Promise<Program> {
  const wanted = plan.tested?.names ?? [];
  const entries = chooseEntries(files, { exercise: plan.name, names: wanted, runs: false });
  const compiled = await compileIn(plan, { entries, files, wanted }, compiler);
  if (!("kind" in compiled)) return compiled.program;
  const [error] = "diagnostics" in compiled ? compiled.diagnostics : [];
  throw new InputError({
    file: pathOf(plan, error && posix.basename(path) !== error.file ? posix.join(path, error.file) : path),
    line: error?.line,
    column: error?.column,
    message: `students' tests are to run on this solution, and it does not compile: ${error?.text ?? compiled.kind}`,
    remedy: "Mend it, or move it out of this folder.",
  });
}

/** With `VEIL` at the start of every function and class. */
function veiled(program: Program): Program {
  const modules = Object.entries(program.modules).map(([path, module]) => {
    const edits: Edit[] = [];
    walk(parseModule(module.kind === "module" ? "module.mjs" : "module.cjs", module.code).tree, (node) => {
      const body = isFunction(node) ? node.body : node.type === "ClassBody" ? node : undefined;
      if (body) edits.push(insertAt(body.start + Number(/^(BlockStatement|ClassBody)$/.test(body.type)), VEIL));
    });
    if (edits.length === 0 && module.kind !== "module") throw new Error(`the compiled ${path} cannot be read`);
    return [path, { ...module, code: applyEdits(module.code, edits) }] as const;
  });
  return { ...program, modules: Object.fromEntries(modules) };
}
