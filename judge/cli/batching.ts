import { realpathSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../base/group-by.ts";
import { localiseAll, type Language } from "../base/language.ts";
import { lockFolder } from "../base/lock.ts";
import { print } from "../base/print.ts";
import { describeProblem, InputError } from "../base/problem.ts";
import { harmless } from "../base/text.ts";
import { enrol, loadRoster, type Enrolment } from "../class/enrol.ts";
import { describeChange } from "../class/gradebook/changes.ts";
import { shownStatusOf } from "../class/gradebook/csv.ts";
import { loadCourse } from "../class/gradebook/exercises.ts";
import { enrolled } from "../class/gradebook/rows.ts";
import { FEEDBACK, GRADES, INDEX, SIMILARITY, Store, UPLOAD } from "../class/gradebook/store.ts";
import { isolationWarning, type Graders } from "../class/gradebook/task.ts";
import { Batch, type Settings } from "../class/grading/batch.ts";
import { openDownload } from "../class/intake/download.ts";
import { publish, type Published } from "../class/publish.ts";
import { DEFAULT_SEED } from "../grade/grader.ts";
import { counted } from "../messages/counted.ts";
import type { IsolationChoice } from "../run/sandboxes.ts";
import { openGraders } from "./graders.ts";
import { exitOnSignal } from "./interrupt.ts";
import { Progress } from "./progress.ts";
import { EXIT, log } from "./terminal.ts";

export interface BatchFlags {
  out: string;
  roster?: string;
  jobs?: number;
  queue?: string;
  seed?: number;
  lang: Language;
  isolation: IsolationChoice;
}

const MAX_ATTENTION = 20;

export async function gradeClass(exercise: string, submissions: string, flags: BatchFlags): Promise<number> {
  // Keeps the password out of the list of processes.
  if (flags.queue !== undefined) process.title = "assay batch";
  const unlock = await lockFolder(flags.out);
  if (!unlock)
    throw new InputError({
      file: flags.out,
      message: "another batch is writing to this folder",
      remedy: "Wait until it ends, or give another folder to --out.",
    });
  return gradeInto(exercise, submissions, flags).finally(unlock);
}

async function gradeInto(exercise: string, submissions: string, flags: BatchFlags): Promise<number> {
  const settings: Settings = { seed: flags.seed ?? DEFAULT_SEED, language: flags.lang, isolation: flags.isolation };
  const course = await loadCourse(exercise);
  const store = new Store(flags.out);
  const roster = flags.roster === undefined ? undefined : loadRoster(flags.roster, flags.out);
  const rosterPath = flags.roster && realpathSync(flags.roster);
  const download = await openDownload(
    submissions,
    course,
    (path, isFolder) => path === rosterPath || store.isOutput(path, isFolder),
  );
  let progress: Progress | undefined;
  let graders: Graders | undefined;
  const stop = (): void => {
    progress?.stop();
    graders?.close();
    download.close();
  };
  exitOnSignal(() => {
    stop();
    const seed = flags.seed === undefined ? "" : `, with --seed ${flags.seed},`;
    log(`Stopped. The same command${seed} goes on from here.`);
  });
  const say = (line: string): void => (progress ? progress.interrupt(() => log(line)) : log(line));
  let warning: string | undefined;
  const warnOnce = (): void => {
    if (warning || !graders?.weakness) return;
    warning = describeProblem(isolationWarning(graders.weakness));
    say(`warning: ${warning}`);
  };
  let batch: Batch;
  let enrolment: Enrolment;
  try {
    enrolment = enrol(download, roster, course, flags.out);
    graders = await openGraders(flags, say);
    // Before any submission runs, so that there is still time to stop.
    await graders.level();
    warnOnce();
    batch = new Batch(course, enrolment.students, store, settings, enrolment);
    progress = new Progress(batch.size, "submissions");
    await batch.run(graders, () => (warnOnce(), progress?.advance()));
  } finally {
    stop();
  }
  const overview = await publish(batch, enrolment, download.leftOut, warning);
  print(`${harmless(summary(overview, batch, flags.out).join("\n"))}\n`);
  const statuses = new Set(batch.rows.flatMap(({ cells }) => cells.map(({ status }) => status)));
  if (statuses.has("judge error")) return EXIT.fault;
  return statuses.has("exercise error") ? EXIT.badInput : EXIT.done;
}

function summary(published: Published, { counts }: Batch, out: string): string[] {
  const { findings, changes, attention, remarks, pairs = [] } = published;
  const rows = enrolled(published.rows);
  const alike = pairs.flat().length;
  const byStatus = [...groupBy(rows, shownStatusOf)].sort(([, a], [, b]) => b.length - a.length);
  const groups = findings.flatMap((each) => each.groups);
  const count = (kind: string): number => groups.filter((group) => group.kind === kind).length;
  const indented = (line: string): string => `  ${line.replace(/\n\s*/g, " ")}`;
  const more = attention.length > MAX_ATTENTION ? [`and ${attention.length - MAX_ATTENTION} more, in ${INDEX}`] : [];
  const list = (title: string, lines: string[]): string[] => (lines.length > 0 ? [title, ...lines.map(indented)] : []);
  return [
    `${counted(rows.length, "student")}: ${byStatus.map(([status, { length }]) => `${length} ${status}`).join(", ")}`,
    `${counted(counts.graded, "submission")} graded, ${counts.reused} kept from an earlier run`,
    ...list("To look at yourself:", [...localiseAll(attention.slice(0, MAX_ATTENTION), "en"), ...more]),
    ...list(`${counted(changes.length, "score")} changed:`, changes.map(describeChange)),
    ...(count("suspect") > 0 ? ["Nearly everyone fails a case in the same way: check the spec."] : []),
    `Grades: ${join(out, GRADES)}`,
    ...list(`To upload: ${join(out, UPLOAD)} and ${join(out, FEEDBACK)}`, remarks),
    ...(alike > 0 ? [`${counted(alike, "pair")} with code that is alike, to read: ${join(out, SIMILARITY)}`] : []),
    `Overview, with ${counted(count("shared"), "shared mistake")}: ${join(out, INDEX)}`,
  ];
}
