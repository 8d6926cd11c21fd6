import { localise, type Language } from "../../base/language.ts";
import { InputError, secretProblems } from "../../base/problem.ts";
import type { Tab } from "../../model/plan.ts";

/** Faults whose messages may quote a hidden input or its answer. */
const hiddenIn = new WeakMap<InputError, Tab>();

/** For work on one tab: remembers where a fault came from, if that is hidden. */
export function inTab<Result>(tab: Tab, work: Promise<Result>): Promise<Result> {
  return work.catch((error: unknown) => Promise.reject(asPartOf(tab, error)));
}

export function asPartOf<Fault>(tab: Tab, error: Fault): Fault {
  if (tab.hidden && error instanceof InputError) hiddenIn.set(error, tab);
  return error;
}

/** An error from reading a spec, which then tells where a hidden tab has a mistake, and not what stands there. */
export function withoutHiddenLines(error: unknown): unknown {
  if (!(error instanceof InputError)) return error;
  const veiled = {
    message: "a hidden tab has a mistake here",
    remedy: "The instructor sees it with assay verify, or with --audience staff.",
  };
  return new InputError(error.problems.map((each) => (secretProblems.has(each) ? { ...each, ...veiled } : each)));
}

/** An error from grading, as a student may see it. */
export function withoutSecrets(error: unknown, file: string, language: Language): unknown {
  const tab = error instanceof InputError ? hiddenIn.get(error) : undefined;
  if (!tab) return error;
  return new InputError({
    file,
    message: `the exercise has a fault in the hidden tab "${localise(tab.name, language)}"`,
    remedy: "Tell your instructor, who sees the cause by grading this submission with --audience staff.",
  });
}
