import { localise, type Language } from "../../base/language.ts";
import { InputError } from "../../base/problem.ts";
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

/** The error as a student may see it. */
export function withoutSecrets(error: unknown, file: string, language: Language): unknown {
  const tab = error instanceof InputError ? hiddenIn.get(error) : undefined;
  if (!tab) return error;
  return new InputError({
    file,
    message: `the exercise has a fault in the hidden tab "${localise(tab.name, language)}"`,
    remedy: "Tell your instructor, who sees the cause by grading this submission with --audience staff.",
  });
}
