import type { Language } from "../../base/language.ts";
import { clip, harmless } from "../../base/text.ts";
import { WORDS } from "../../messages/report.ts";
import { jsonLine } from "../../report/json.ts";

/** results.json for a fault of the judge or the exercise. Only staff can read `details`. */
export function gradescopeFault(language: Language, details?: string): string {
  const { fault, status } = WORDS[language];
  const test = { name: status["internal error"], status: "failed", visibility: "hidden" };
  return jsonLine({
    score: 0,
    output: fault,
    output_format: "text",
    stdout_visibility: "hidden",
    tests: details === undefined ? [] : [{ ...test, output: harmless(clip(details, 20_000)) }],
  });
}
