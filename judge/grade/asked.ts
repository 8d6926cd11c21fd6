import { LANGUAGES, localise } from "../base/language.ts";
import { squash } from "../base/names.ts";
import type { Submission } from "../compile/submission.ts";
import { withoutBeside } from "../compile/surroundings.ts";
import { demandsOf } from "../items/kinds.ts";
import { isOfKind, itemsIn, type Plan } from "../model/plan.ts";
import { isUntouched, type Asked } from "../source/choice.ts";
import { parseModule } from "../source/module.ts";
import { isTestsStub, NOT_IMPLEMENTED } from "../source/stub/placeholder.ts";
import { isStub } from "../source/stub/recognise.ts";

const known = new WeakMap<Plan, Asked>();

/** What decides which of a student's files is for this exercise. */
export function askedOf(plan: Plan): Asked {
  const asked = known.get(plan) ?? readAsked(plan);
  known.set(plan, asked);
  return asked;
}

function readAsked(plan: Plan): Asked {
  const { wanted, runsProgram } = demandsOf(plan);
  let expects: boolean | undefined;
  return {
    exercise: plan.name,
    aliases: aliasesOf(plan),
    names: wanted,
    runs: runsProgram,
    typeNames: itemsIn(plan)
      .filter(isOfKind("type"))
      .flatMap(({ names }) => names),
    provided: plan.beside?.provided ?? [],
    reference: plan.reference,
    expectsPlaceholder: () => (expects ??= JSON.stringify(plan.tabs).includes(NOT_IMPLEMENTED)),
  };
}

/** What a student's file or folder for the exercise may be called, after `squash`. */
export function aliasesOf({ name, title }: Plan): string[] {
  return [name, ...LANGUAGES.map((language) => localise(title, language))].map(squash).filter(Boolean);
}

/** Whether a submission has a stub as it was handed out, and no answer or test of the student's. */
export function holdsOnlyStubs(submission: Submission, plan: Plan): boolean {
  const asked = askedOf(plan);
  const { files, tests = {}, tooLarge } = withoutBeside(submission, plan.beside);
  if (tooLarge || (plan.tested && !tests)) return false;
  const modules = Object.entries((plan.tested && tests) || {}).map(([file, text]) => parseModule(file, text));
  if (!modules.every((module) => isTestsStub(module) || isStub(module, asked))) return false;
  // A file of tests that is handed in alone lies among the files.
  const rest = Object.entries(files).filter(([file, text]) => !plan.tested || !isTestsStub(parseModule(file, text)));
  return rest.length > 0
    ? isUntouched(Object.fromEntries(rest), asked)
    : modules.length + Object.keys(files).length > 0;
}
