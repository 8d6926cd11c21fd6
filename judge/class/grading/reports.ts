import { localise, type Language } from "../../base/language.ts";
import type { Result } from "../../model/result.ts";
import { render } from "../../report/formats.ts";
import { standingPage } from "../../report/html/standing.ts";
import type { Standing } from "../../report/standing.ts";
import { pointsOf, type Exercise } from "../gradebook/exercises.ts";
import type { Store } from "../gradebook/store.ts";

/** With `mayBeThere`, a file that already has this content is left alone. */
export async function writeReport(
  store: Store,
  path: string,
  result: Result,
  standing: Standing | undefined,
  mayBeThere: boolean,
): Promise<void> {
  for (const format of ["json", "html"] as const)
    store.write(
      `${path}.${format}`,
      await render(result, format, { audience: "student", colour: false, standing }),
      mayBeThere,
    );
}

/** For an adjustment without graded work. */
export function pageWithoutWork(exercise: Exercise, standing: Standing, language: Language): string {
  return standingPage(localise(exercise.plan.title, language), pointsOf([exercise]), standing, language);
}

/** There is no result to give as JSON. */
export function writePage(store: Store, path: string, html: string): void {
  store.write(`${path}.html`, html);
  store.remove(`${path}.json`);
}
