import { groupBy } from "../../base/group-by.ts";
import { inEveryLanguage, localise, type Localised } from "../../base/language.ts";
import { clip } from "../../base/text.ts";
import { changesOf, scoresOf, type Change } from "../../class/gradebook/changes.ts";
import { pointsOf, type Course } from "../../class/gradebook/exercises.ts";
import type { Cell, Row, TabSummary } from "../../class/gradebook/rows.ts";
import { settle, standingNotes } from "../../class/gradebook/standing.ts";
import { pacer } from "../../class/similarity/pace.ts";
import { STAFF_WORDS, type StaffWords } from "../../messages/staff.ts";
import type { Receipt } from "../data/submissions.ts";
import type { User } from "../data/users.ts";
import type { Offer } from "./catalogue.ts";
import { decisionOn } from "./decision.ts";
import { Dossier } from "./dossier.ts";
import type { Site } from "./site.ts";

/** The site's submissions as the gradebook's rows. A row's key is the id of its user. */
export interface Book {
  course: Omit<Course, "exercises"> & { exercises: Offer[] };
  rows: Row[];
  /** Those that were graded with an earlier version, whose items need not be today's. */
  outdated: Set<Cell>;
}

/** Where staff find a submission's report, but for `.html`. */
export const reportPath = ({ id }: Receipt): string => `/staff/submissions/${id}`;

/** Of one exercise, or of all that count. `seen` lets a caller put other scores in. */
export async function openBook(site: Site, only?: Offer, seen = (receipt: Receipt): Receipt => receipt): Promise<Book> {
  const { catalogue, submissions } = site;
  const { schedule } = catalogue;
  const exercises = only ? [only] : catalogue.exercises.filter((exercise) => catalogue.isListed(exercise));
  const users = counted(site);
  const rows = users.map((user): Row => ({
    key: String(user.id),
    name: user.name,
    id: user.login,
    person: user.person ?? undefined,
    cells: [],
  }));
  const students = users.map((user) => ({ user, decided: site.decisions.of(user.id) }));
  const outdated = new Set<Cell>();
  const pause = pacer();
  for (const exercise of exercises) {
    const byUser = groupBy(submissions.ofExercise(exercise.id).map(seen), ({ user }) => user);
    for (const [index, { user, decided }] of students.entries()) {
      await pause();
      const dossier = new Dossier(
        exercise,
        byUser.get(user.id) ?? [],
        decisionOn(catalogue, decided, exercise),
        schedule.timezone,
      );
      const cell = cellOf(site, user, dossier);
      if (dossier.best && dossier.best.version !== exercise.version) outdated.add(cell);
      cell.notes = [...standingNotes(cell), ...cell.notes];
      rows[index]?.cells.push(cell);
    }
  }
  return { course: { exercises, isCourse: !only, schedule }, rows, outdated };
}

/** Whose score differs from what it would be without the last regrading. Undefined if there was none. */
export async function regradeChanges(site: Site): Promise<Change[] | undefined> {
  if (!site.submissions.wereRegraded()) return undefined;
  const before = await openBook(site, undefined, (receipt) => ({
    ...receipt,
    earned: receipt.earnedBefore ?? receipt.earned,
  }));
  const { rows, course } = await openBook(site);
  return changesOf(rows, scoresOf(before.rows, before.course), scoresOf(rows, course));
}

/** Everybody on the roster, and those who left it with work. Without a roster, the test student stands in. */
function counted({ users, submissions }: Site): User[] {
  const all = users.students();
  const students = all.filter(({ kind }) => kind === "student");
  return students.length === 0
    ? all
    : students.filter(({ id, person }) => person !== null || submissions.ofUser(id).length > 0);
}

function cellOf(site: Site, user: User, dossier: Dossier): Cell {
  const { best, receipts, decision } = dossier;
  const notes = notesOn(dossier, user);
  const open = receipts.find(({ state }) => state !== "graded");
  if (!best || best.status === null || best.earned === null || best.result === null) {
    const status = open ? (open.state === "waiting" ? "waiting" : "judge error") : "missing";
    return settle({ status, earned: open ? undefined : 0, source: "", notes }, undefined, decision.adjustment);
  }
  const graded = { key: best.result, report: reportPath(best), tabs: tabsOf(site, best, dossier.exercise) };
  const isDoubtful = receipts.some(({ fault }) => fault !== null);
  const cell: Cell = {
    status: best.status,
    earned: best.earned,
    source: `submission ${best.id}`,
    notes,
    isDoubtful,
    graded,
  };
  return settle(cell, dossier.latenessOf(best), decision.adjustment);
}

/** Those of an earlier version go by their names. */
function tabsOf({ results }: Site, { result, version, language }: Receipt, exercise: Offer): TabSummary[] {
  const { tabs = [], names = [] } = results.summary(result ?? "") ?? {};
  if (version === exercise.version) return tabs;
  return exercise.plan.tabs.map(({ name }) => ({
    earned: tabs[names.indexOf(localise(name, language))]?.earned ?? 0,
    failures: [],
    skipped: [],
  }));
}

export function notesOn(dossier: Dossier, { kind, person }: User): Localised[] {
  const { receipts, exercise, decision, deadline } = dossier;
  const { madeAt = Infinity, score = 0 } = decision.adjustment ?? {};
  const fault = receipts.findLast((receipt) => receipt.fault !== null)?.fault;
  const notes: [boolean, (words: StaffWords) => string][] = [
    [kind === "student" && person === null, (words) => words.notes.leftRoster],
    [receipts.some(({ version }) => version !== null && version !== exercise.version), (words) => words.notes.outdated],
    [receipts.some(({ state }) => state === "waiting"), (words) => words.notes.waiting],
    [fault !== undefined, (words) => words.notes.fault(clip(fault ?? "", 300))],
    [deadline !== exercise.series?.deadline, (words) => words.notes.extension],
    [receipts.some(({ receivedAt }) => receivedAt > madeAt), (words) => words.notes.newerWork],
    [score > pointsOf([exercise]), (words) => words.adjust.aboveMaximum],
  ];
  return notes.flatMap(([holds, say]) => (holds ? [inEveryLanguage(STAFF_WORDS, say)] : []));
}
