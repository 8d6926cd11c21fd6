import { caseFor } from "../../authoring/cases/for-spec.ts";
import { InputError } from "../../base/problem.ts";
import { gradeOnce } from "../../grade/grade-once.ts";
import type { Example, ExampleStep } from "../../model/example.ts";
import type { Options, Plan } from "../../model/plan.ts";
import type { Toolchain } from "../../run/toolchain.ts";

/** A case to paste into the spec. It is only given if it loads there, and the reference passes it. */
export async function pasteFor(
  plan: Plan,
  example: Example,
  options: Options,
  toolchain: Toolchain,
): Promise<string | undefined> {
  const asking = { ...example, steps: example.steps.map(leftToReference) };
  for (const attempt of plan.reference ? [example, asking] : [example]) {
    const written = await caseFor(plan, attempt, options);
    if (written && (await referencePasses(written.plan, toolchain))) return written.text;
  }
  return undefined;
}

/** For results that a spec cannot write out, such as an instance. */
function leftToReference(step: ExampleStep): ExampleStep {
  const { call, expected, ask } = step;
  if (Object.keys(expected).length === 0) return step;
  const files = [...Object.keys(expected.files ?? {}), ...(ask?.files ?? [])];
  const own = call === undefined ? ({ stdout: true, exit: true } as const) : ({ result: true } as const);
  return { ...step, expected: {}, ask: { ...own, ...(files.length > 0 && { files }) } };
}

async function referencePasses(plan: Plan, toolchain: Toolchain): Promise<boolean> {
  try {
    return (
      !plan.reference ||
      (await gradeOnce(plan, { files: plan.reference.files }, { toolchain, verdictOnly: true })).status === "correct"
    );
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
