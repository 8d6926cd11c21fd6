import { relative, resolve, sep } from "node:path";
import { findExercises } from "../authoring/course.ts";
import { localise, type Language } from "../base/language.ts";
import { InputError } from "../base/problem.ts";
import { loadPlan } from "../grade/load.ts";
import { itemsIn, providedIn } from "../model/plan.ts";
import { Toolchain } from "../run/toolchain.ts";
import { folderOf } from "../spec/description.ts";
import { prepareFolder, under, type Contents } from "./generated.ts";
import { dependOn, ownCopy } from "./judge-package.ts";
import { publishExercise } from "./publish.ts";
import type { Listed } from "./readme.ts";
import { repositoryFiles, TEST_FILE, type Needs } from "./repository.ts";
import { storedText } from "./stored.ts";
import { testsStub } from "./stub.ts";

export interface TemplateOptions {
  judge?: string;
  lang: Language;
}

/** Writes nothing unless every exercise is usable. `onProgress` gets how many are done, and which is next. */
export async function writeTemplate(
  course: string,
  folder: string,
  { judge, lang }: TemplateOptions,
  onProgress: (done: number, total: number, name: string) => void,
): Promise<{ count: number; warnings: string[] }> {
  const exercises = findExercises(course);
  refuseOverlap(exercises, folder);
  const named = judge === undefined ? undefined : dependOn(judge, folder);
  let lints = false;
  const contents: Contents = {};
  const listed: Listed[] = [];
  const warnings: string[] = [];
  const needs: Needs = { packages: {}, hasDom: false };
  const toolchain = new Toolchain();
  try {
    for (const path of exercises) {
      onProgress(listed.length, exercises.length, path);
      const plan = await loadPlan(path);
      const name = relative(course, path).replaceAll(sep, "/") || plan.name;
      const { tests, stub, description, warnings: own } = await publishExercise(path, plan, lang, toolchain);
      Object.assign(
        contents,
        under(`exercises/${name}`, {
          ...description.files,
          ...providedIn(plan),
          [stub.name]: stub.text,
          ...testsStub(stub, plan, lang),
          ...under("files", tests.plan.files),
        }),
        { [`tests/${name}.json`]: storedText(tests), [`tests/${name}.test.js`]: TEST_FILE },
      );
      Object.assign(needs.packages, plan.packages?.versions);
      needs.hasDom ||= plan.hasDom === true;
      lints ||= itemsIn(tests.plan).some((item) => item.kind === "rule" && item.form === "lint");
      const pages = Object.keys(description.files);
      const page = pages.find((each) => each.startsWith(`description.${lang}.`)) ?? pages[0];
      listed.push({ name, title: localise(plan.title, lang), stub: stub.name, page });
      warnings.push(...own.map((warning) => `${path}: ${warning}`));
    }
  } finally {
    toolchain.close();
  }
  const dependency = named ?? ownCopy({ lints });
  const kept = prepareFolder(folder, { ...repositoryFiles(listed, dependency, lang, needs), ...contents })();
  return { count: listed.length, warnings: [...warnings, ...kept.map(keptWarning)] };
}

export function keptWarning(file: string): string {
  return `${file}: you changed this file, so it was left as it is`;
}

/** What is handed out must not hold the exercises themselves. */
export function refuseOverlap(exercises: string[], folder: string): void {
  const inside = exercises.find((path) => (resolve(folderOf(path)) + sep).startsWith(resolve(folder) + sep));
  if (inside === undefined) return;
  const message = `this folder holds ${inside} itself, with its reference`;
  throw new InputError({ file: folder, message, remedy: "Give a folder of its own." });
}
