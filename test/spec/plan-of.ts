import { InputError, type Problem } from "../../judge/base/problem.ts";
import { planExercise } from "../../judge/items/plan.ts";

export const REFERENCE =
  "export function f(a, b) { return a ?? b; }\nexport class Point {}\nexport const MAX_SIZE = 3;\n";

/** Plans a spec that stands in no folder. A null reference means that there is none. */
export function planOf(spec: string, reference: string | null = REFERENCE) {
  const sources =
    reference === null ? {} : { reference: { entry: "solution.ts", files: { "solution.ts": reference } } };
  return planExercise({ name: "demo", file: "spec.yaml", spec, files: {}, ...sources });
}

export async function problemsOf(spec: string, reference?: string | null): Promise<readonly Problem[]> {
  try {
    await planOf(spec, reference);
    return [];
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
}

/** Each problem as `line:column message remedy`. */
export async function messagesOf(spec: string, reference?: string | null) {
  const problems = await problemsOf(spec, reference);
  return problems.map(({ line, column, message, remedy }) => `${line}:${column} ${message}. ${remedy ?? ""}`);
}

const indent = (text: string, width: number) => text.replace(/^(?=.)/gm, " ".repeat(width));

/** The text starts on line 3, column 5. */
export const inTab = (text: string) => `tabs:\n  - tab: t\n${indent(text, 4)}\n`;
/** The text starts on line 4, column 9. */
export const asCase = (text: string) => inTab(`cases:\n  - ${indent(text, 4).trimStart()}`);
export const asProperty = (text: string) => inTab(`properties:\n  - ${indent(text, 4).trimStart()}`);
/** The text starts on line 5, column 9. */
export const asTranscript = (text: string) => asCase(`|\n${text}`);
