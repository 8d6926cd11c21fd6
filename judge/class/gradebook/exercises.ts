import { relative, sep } from "node:path";
import { findExercises } from "../../authoring/course.ts";
import { readSchedule, seriesOf, soleSchedule, type Schedule, type Series } from "../../authoring/schedule.ts";
import { digest } from "../../base/cache.ts";
import { squash } from "../../base/names.ts";
import type { Submission } from "../../compile/submission.ts";
import { aliasesOf } from "../../grade/asked.ts";
import { loadPlan, optionsFor } from "../../grade/load.ts";
import { demandsOf } from "../../items/kinds.ts";
import type { Plan } from "../../model/plan.ts";
import { isSuite } from "../../notations/formats.ts";
import { sum, type Cell, type Row } from "./rows.ts";

export { squash };

export interface HashedPlan {
  plan: Plan;
  hash: string;
}

export interface Exercise extends HashedPlan {
  /** Its path within the course, or its name. */
  id: string;
  path: string;
  /** What a submission has to define. */
  wanted: string[];
  runsProgram: boolean;
  series?: Series | undefined;
  /** What a student's file or folder for it may be called, after `squash`. */
  aliases: string[];
  /** For a TESTed suite, whose plan can depend on the language of the submission. */
  byLanguage?: Map<string, Promise<HashedPlan>>;
}

export interface Course {
  exercises: Exercise[];
  /** False when the user named one exercise. */
  isCourse: boolean;
  schedule: Schedule;
}

export async function loadCourse(root: string): Promise<Course> {
  const paths = findExercises(root);
  const isCourse = paths[0] !== root;
  const schedule = readSchedule(soleSchedule(root, paths));
  const exercises: Exercise[] = [];
  for (const path of paths) exercises.push({ ...(await loadExercise(path, root)), series: seriesOf(schedule, path) });
  return { exercises, isCourse, schedule };
}

export async function loadExercise(path: string, root: string): Promise<Exercise> {
  const plan = await loadPlan(path);
  const { wanted, runsProgram } = demandsOf(plan);
  return {
    id: path === root ? plan.name : relative(root, path).replaceAll(sep, "/"),
    path,
    plan,
    hash: planHash(plan),
    wanted,
    runsProgram,
    aliases: aliasesOf(plan),
    ...(isSuite(path) && { byLanguage: new Map() }),
  };
}

/** The plan that `assay grade` would use for this submission. */
export function planFor(exercise: Exercise, { files }: Submission): HashedPlan | Promise<HashedPlan> {
  const { byLanguage, path } = exercise;
  const [file = "", other] = Object.keys(files);
  const { language } = optionsFor(other === undefined ? file : "");
  if (!byLanguage || !language) return exercise;
  const planned =
    byLanguage.get(language) ?? loadPlan(path, { language }).then((plan) => ({ plan, hash: planHash(plan) }));
  byLanguage.set(language, planned);
  return planned;
}

export function isNamedFor(name: string, { aliases }: Exercise): boolean {
  return aliases.includes(squash(name));
}

export function pointsOf(exercises: Exercise[]): number {
  return sum(exercises.flatMap(({ plan }) => plan.tabs.map(({ points }) => points)));
}

/** The exercises of a course for which nobody has readable work or an adjustment, as when a download holds one week. */
export function unworked(rows: Row[], { exercises, isCourse }: Course): Exercise[] {
  if (!isCourse) return [];
  const isBlank = (cell: Cell | undefined): boolean =>
    (cell?.status === "missing" || cell?.status === "unreadable") && !cell.adjustment;
  return exercises.filter((_, column) =>
    rows.every(({ cells, doubt }) => isBlank(cells[column]) || (doubt && cells[column]?.earned === undefined)),
  );
}

/** Of the plan's content, wherever it is kept. */
export function planHash(plan: Plan): string {
  return digest(JSON.stringify({ ...plan, file: "" }));
}
