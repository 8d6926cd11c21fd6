import type { Sources } from "../../base/sources.ts";
import { inspect } from "../../items/types/inspect.ts";
import type { Query } from "../../items/types/modules.ts";
import { isOfKind, itemsIn, type Case, type Step } from "../../model/plan.ts";
import { readDeclared } from "../../source/declarations.ts";
import type { Bench } from "./bench.ts";

/** TypeScript's errors for an argument, a value or a member that does not fit. A transcript may well have others. */
const MISFITS = [2322, 2339, 2345, 2353, 2540, 2551, 2554, 2555, 2559, 2561, 2739, 2740, 2741, 2769];
const MAX_CASES = 500;
const MAX_WARNINGS = 10;

/** A student who pastes a step should get no type error. A step that is meant to throw may break the types. */
export async function checkTranscriptTypes({ plan, toolchain, findings }: Bench, reference: Sources): Promise<void> {
  // A step that clicks what `querySelector` gives would need a cast for every element.
  if (plan.conventions || plan.hasDom || !/\.[cm]?ts$/.test(reference.entry)) return;
  const isTypeScript = ({ steps }: Case): boolean => steps.every(({ code, written }) => code && written === undefined);
  const cases = itemsIn(plan).filter(isOfKind("case")).filter(isTypeScript).slice(0, MAX_CASES);
  const declared = [...readDeclared(reference).byName.keys()];
  const queries = cases.map(({ steps }): Query => {
    const own = steps.flatMap(({ code }) => code?.declares ?? []);
    const code = steps.map(({ shown }) => shown).join("\n;");
    // Only saves imports. Types are among the names, and a step's `needs` has none.
    return {
      form: "accepts",
      code,
      names: declared.filter((name) => code.includes(name) && !own.includes(name)),
      mayLack: true,
    };
  });
  const found =
    cases.length > 0
      ? await inspect({ entries: [reference.entry], files: reference.files, plan }, queries, toolchain.compiler)
      : [];
  const warnings = cases.flatMap(({ steps }, index) => {
    const inspection = found[index];
    const byLine = steps.flatMap((step) => step.shown.split("\n").map((): Step => step));
    const errors = inspection?.kind === "done" ? inspection.errors : [];
    const error = errors.find(({ code = 0, line }) => MISFITS.includes(code) && !byLine[line - 1]?.expected.exception);
    return error ? { line: byLine[error.line - 1]?.line, text: error.text.split("\n")[0] } : [];
  });
  const remedy = "Mend the step or the reference's types. If it is meant, write `as never` after the argument.";
  for (const { line, text } of warnings.slice(0, MAX_WARNINGS))
    findings.warning({
      file: plan.file,
      line,
      message: `this step does not fit the reference's types: ${text}`,
      remedy,
    });
}
