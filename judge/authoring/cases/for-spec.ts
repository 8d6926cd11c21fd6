import { InputError } from "../../base/problem.ts";
import { planExercise } from "../../items/plan.ts";
import type { Example, ExampleStep } from "../../model/example.ts";
import { DEFAULT_OPTIONS } from "../../model/options.ts";
import type { Options, Plan } from "../../model/plan.ts";
import { readExercise } from "../../spec/exercise.ts";
import { readSpec } from "../../spec/read.ts";
import { writeCase } from "./case.ts";

export interface WrittenCase {
  /** YAML to paste under `cases`. */
  text: string;
  /** The exercise with that case alone, on which a caller can try it. */
  plan: Plan;
}

/** Writes an example as a case that loads in the spec of this plan, under the options that bear on its verdict. */
export async function caseFor(
  { file, conventions }: Plan,
  example: Example,
  options: Options,
): Promise<WrittenCase | undefined> {
  // A check has no one right answer, and a suite of another judge takes no transcripts.
  if (options.check || conventions) return undefined;
  try {
    const exercise = readExercise(file);
    const { spec: own } = readSpec(exercise.spec, file);
    const { notation = "typescript", provided, setup, packages, environment } = own;
    const keys = (["tolerance", "exceptions", "anyOrder", "pure"] as const).filter(
      (key) => options[key] !== DEFAULT_OPTIONS[key],
    );
    const steps = example.steps.map(withoutSilence);
    const { absolute, tolerance: relative } = options;
    const more = {
      ...Object.fromEntries(keys.map((key) => [key, options[key]])),
      clock: options.clock,
      html: options.html === (own.html ?? "") ? undefined : options.html,
      ...(absolute !== undefined && { tolerance: { absolute, relative } }),
    };
    const text = writeCase({ ...example, steps }, notation, more);
    if (text === undefined) return undefined;
    const around = Object.entries({ provided, setup, packages, environment, html: own.html }).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}: ${JSON.stringify(value)}\n`,
    );
    const spec = `${around.join("")}notation: ${notation}\ntypes: "off"\ntabs:\n- tab: written\n  cases:\n${text.replace(/^/gm, "  ")}\n`;
    return { text, plan: await planExercise({ ...exercise, spec }) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A transcript cannot say that a call prints nothing. */
function withoutSilence(step: ExampleStep): ExampleStep {
  return step.call === undefined
    ? step
    : { ...step, expected: { ...step.expected, stdout: step.expected.stdout || undefined } };
}
