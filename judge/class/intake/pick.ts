import type { Localised } from "../../base/language.ts";
import { gradebookNote } from "../../messages/gradebook.ts";
import { definedIn } from "../../source/declarations.ts";
import type { Course, Exercise } from "../gradebook/exercises.ts";
import type { Lateness } from "../gradebook/lateness.ts";
import { choose, listed, type Choice, type Found } from "./choose.ts";
import { isCode, nameOf, pathOf } from "./entry.ts";
import { Unreadable, type File } from "./files.ts";
import { isMeantFor } from "./scope.ts";
import type { Student, Upload } from "./students.ts";
import { latenessAt, latestFirst, mildest, readingCount } from "./timing.ts";

export type Picked = Found & {
  /** The place in the download. */
  source: string;
  upload?: Upload;
  late?: Lateness | undefined;
  /** Another reading of its time would cost more. */
  isTimeUnsure?: boolean;
  /** Something was handed in for this exercise, such as a document, in which no code was found. */
  hasOtherWork?: boolean;
  /** Earlier uploads that may be worth more, such as the latest at each lower penalty. */
  earlier?: Picked[];
};

interface Candidate {
  upload: Upload;
  choice: Choice;
  late: Lateness | undefined;
  isLatest: boolean;
}

/** Finds what a student handed in for an exercise: the latest upload that has anything for it. */
export async function pick(student: Student, exercise: Exercise, course: Course): Promise<Picked> {
  const uploads = student.uploads.filter((upload) => (upload.exercise ?? exercise) === exercise);
  const search = new Search(exercise, course);
  // Every way to read the times, and to order uploads of the same time, has to lead to the same code.
  const outcomes: Candidate[][] = [];
  for (let reading = 0; reading < readingCount(uploads); reading++) {
    for (const given of [uploads, uploads.toReversed()]) {
      const ordered = latestFirst(given, reading);
      if (!ordered) return ambiguous(uploads, false);
      outcomes.push(await search.candidates(ordered, reading));
    }
  }
  const [candidates = []] = outcomes;
  const differing = outcomes.find((outcome) => !isSameCode(outcome, candidates));
  if (differing) return ambiguous(uploads, isSameCode(differing.slice(0, 1), candidates.slice(0, 1)));
  const [latest, ...earlier] = candidates.map(({ upload, choice, isLatest }, index): Picked => {
    const { versions = 1, file, ...found } = choice;
    const count = uploads.length + versions - 1;
    const which = gradebookNote((say) => {
      const best = candidates.some((each) => each.late) ? say.best : say.bestOnTime;
      if (candidates.length > 1) return best(count, upload.time?.text ?? upload.source);
      return isLatest ? say.latest(count) : say.latestWithCode(count);
    });
    const readings = outcomes.map((outcome) => outcome[index]?.late);
    const late = mildest(readings);
    const isTimeUnsure = new Set(readings.map((each) => each?.percent ?? 0)).size > 1;
    const notes = [
      ...(count > 1 ? [which] : []),
      ...(upload.late && !late ? [gradebookNote((say) => say.late)] : []),
      ...found.notes,
    ];
    const contest = isLatest && isMeantFor(upload, course) && mayOnlyAdd(upload, uploads) && { isContested: true };
    return {
      ...found,
      ...contest,
      source: sourceOf(upload, file),
      notes,
      upload,
      late,
      isTimeUnsure,
    };
  });
  return latest ? { ...latest, earlier } : search.nothing();
}

/** An upload that lacks a file of another may be an addition to that, and no replacement. */
function mayOnlyAdd({ entries, alone }: Upload, uploads: Upload[]): boolean {
  const names = entries.map(nameOf);
  return (
    !alone && uploads.some((each) => each.entries.map(nameOf).some((name) => isCode(name) && !names.includes(name)))
  );
}

/** Reads each upload at most once. */
class Search {
  private readonly choices = new Map<Upload, Choice>();

  constructor(
    private readonly exercise: Exercise,
    private readonly course: Course,
  ) {}

  /** The latest with code at each level of penalty, and the latest that is on time. */
  async candidates(ordered: Upload[], reading: number): Promise<Candidate[]> {
    const found: Candidate[] = [];
    for (const upload of ordered) {
      const late = latenessAt(upload, this.exercise.series, this.course.schedule.timezone, reading);
      const later = found.findLast((each) => each.late?.percent === late?.percent);
      // Grading shows whether a doubtful one is an answer, so the one before it competes.
      if (later && !this.mayBeNoAnswer(later)) {
        if (!late) break;
        continue;
      }
      const choice = this.choices.get(upload) ?? (await choose(upload, this.exercise, this.course).catch(unreadable));
      this.choices.set(upload, choice);
      if ("absence" in choice && (later || choice.absence === "missing")) continue;
      found.push({ upload, choice, late, isLatest: upload === ordered[0] });
    }
    return found;
  }

  /** Code that has none of the names that are asked: a demo, or an answer without a name. */
  private mayBeNoAnswer({ upload, choice }: Candidate): boolean {
    const { wanted, plan } = this.exercise;
    if (upload.alone || wanted.length === 0 || plan.tested || !("submission" in choice)) return false;
    const { files, tooLarge } = choice.submission;
    return !tooLarge && Object.entries(files).every(([file, text]) => definedIn(file, text, wanted).length === 0);
  }

  nothing(): Picked {
    const [upload, choice] = [...this.choices][0] ?? [];
    const notes = choice?.notes ?? [];
    const hasOtherWork = isMeantFor(upload, this.course) && notes.length > 0 && !(choice && "isStub" in choice);
    return { absence: "missing", source: upload ? sourceOf(upload, choice?.file) : "", notes, hasOtherWork };
  }
}

function isSameCode(some: Candidate[], others: Candidate[]): boolean {
  const textsOf = ({ choice }: Candidate): string | undefined =>
    "submission" in choice
      ? JSON.stringify([Object.values(choice.submission.files), choice.submission.tests])
      : undefined;
  const isSame = (a: Candidate, b: Candidate): boolean =>
    a.upload === b.upload || (textsOf(a) !== undefined && textsOf(a) === textsOf(b));
  return some.length === others.length && some.every((each, index) => isSame(each, others[index] as Candidate));
}

function ambiguous(uploads: Upload[], isLatestKnown: boolean): Picked {
  const note: Localised = gradebookNote((say) =>
    isLatestKnown
      ? say.noChoice(listed(uploads.flatMap(({ time }) => time?.text ?? [])))
      : say.noOrder(listed(uploads.map(({ source }) => source))),
  );
  return { source: "", absence: "ambiguous", notes: [note] };
}

function unreadable(error: unknown): Choice {
  if (error instanceof Unreadable) return { absence: "unreadable", notes: [error.note] };
  throw error;
}

function sourceOf({ source, entries, alone }: Upload, file: File | undefined): string {
  if (file?.savedAs !== undefined) return source.replace(/[^/]*$/, () => file.savedAs ?? "");
  return !file || alone || entries[0]?.savedAs !== undefined ? source : `${source}/${pathOf(file)}`;
}
