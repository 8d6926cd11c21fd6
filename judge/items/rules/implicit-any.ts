import { virtualPath, type Compiler } from "../../compile/compiler.ts";
import type { Diagnostic } from "../../compile/program.ts";
import { declarationsOf, withSurroundings } from "../../compile/surroundings.ts";
import type { Plan } from "../../model/plan.ts";
import { applyEdits } from "../../source/edits.ts";
import type { ParsedModule } from "../../source/module.ts";
import { directivesIn } from "../../source/rules/uses.ts";
import { usesNodeTypes } from "../../source/type-scope.ts";

/** TypeScript's errors for a variable, parameter, member or result that has no type, and of which none can be inferred. */
const NO_TYPE = [7006, 7008, 7010, 7019, 7022, 7023, 7024, 7031, 7034];

/** Where `any` is used without being written. No directive counts. */
export function implicitAnyIn(modules: readonly ParsedModule[], plan: Plan, compiler: Compiler): Promise<Diagnostic[]> {
  const others = withSurroundings(plan, Object.fromEntries(modules.map(({ file, text }) => [file, text])));
  const texts = Object.fromEntries(Object.entries(others).map(([file, text]) => [virtualPath(file), text]));
  for (const module of modules) {
    const blanks = directivesIn(module).map(({ start, end }) => ({
      start,
      end,
      text: module.text.slice(start, end).replaceAll("@", " "),
    }));
    texts[virtualPath(module.file)] = applyEdits(module.text, blanks);
  }
  return compiler.withProgram(texts, modules.some(usesNodeTypes), declarationsOf(plan), async ({ errorsIn }) => {
    const found: Diagnostic[] = [];
    for (const { file } of modules)
      found.push(...(await errorsIn(virtualPath(file), NO_TYPE)).map((each) => ({ ...each, file })));
    return found;
  });
}
