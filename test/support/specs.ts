import { grade, messagesOf, stepsOf } from "./command.ts";

/** A spec with one tab per entry. A case is a transcript or its long form. JSON is YAML too. */
export function specOf(tabs: Record<string, unknown[] | object>, root: object = {}): string {
  const entries = Object.entries(tabs).map(([tab, content]) => ({
    tab,
    ...(Array.isArray(content) ? { cases: content } : content),
  }));
  return JSON.stringify({ ...root, tabs: entries }, null, 1);
}

/** Grades code on these cases, and gives the report with its steps and all that it says. No faulty line is sought. */
export async function attempt(
  cases: unknown[],
  code: string | Record<string, string | Uint8Array>,
  root: object = {},
  flags: string[] = [],
) {
  const report = await grade(
    { "spec.yaml": specOf({ main: cases }, { reveal: "call", ...root }) },
    typeof code === "string" ? { "code.js": code } : code,
    flags,
  );
  const steps = stepsOf(report);
  return { ...report, steps, statuses: steps.map((step) => step.status), said: messagesOf(report) };
}

export const tabStatuses = (report) =>
  report.groups.map((tab) => stepsOf(tab).find((step) => step.status !== "correct")?.status ?? "correct");
