import { relative, sep } from "node:path";
import { findExercises } from "../authoring/course.ts";
import { digest } from "../base/cache.ts";
import { LANGUAGES, localise } from "../base/language.ts";
import { Jobs } from "../grade/jobs.ts";
import { loadPlan } from "../grade/load.ts";
import type { Plan } from "../plan/plan.ts";
import { sum } from "./rows.ts";

export interface Exercise {
  /** Its path within the course, or its name. */
  id: string;
  path: string;
  plan: Plan;
  hash: string;
  /** What a submission has to define. */
  wanted: string[];
  /** What a student's file or folder for it may be called, after `squash`. */
  aliases: string[];
}

export interface Course {
  exercises: Exercise[];
  /** False when the user named one exercise. */
  isCourse: boolean;
}

export async function loadCourse(root: string): Promise<Course> {
  const paths = findExercises(root);
  const isCourse = paths[0] !== root;
  const exercises: Exercise[] = [];
  for (const path of paths) {
    const plan = await loadPlan(path);
    const names = [plan.name, ...LANGUAGES.map((language) => localise(plan.title, language))];
    exercises.push({
      id: isCourse ? relative(root, path).replaceAll(sep, "/") : plan.name,
      path,
      plan,
      hash: planHash(plan),
      wanted: new Jobs(plan, 0).wanted,
      aliases: names.map(squash).filter(Boolean),
    });
  }
  return { exercises, isCourse };
}

/** Only letters and digits, so that a title, its slug and its camelCase form are all equal. */
export function squash(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function isNamedFor(name: string, { aliases }: Exercise): boolean {
  return aliases.includes(squash(name));
}

export function pointsOf(exercises: Exercise[]): number {
  return sum(exercises.flatMap(({ plan }) => plan.tabs.map(({ points }) => points)));
}

/** Of the plan's content, wherever it is kept. */
export function planHash(plan: Plan): string {
  return digest(JSON.stringify({ ...plan, file: "" }));
}
