import { groupBy } from "../../base/group-by.ts";
import { TEST_NAME, TOOLING } from "../../compile/submission.ts";
import { gradebookNote } from "../../messages/gradebook.ts";
import { isNamedFor, type Course, type Exercise } from "../gradebook/exercises.ts";
import { readDodona } from "./dodona.ts";
import { byTop, inside, isCode, isFolder, nameOf, stemOf, type Entry } from "./entry.ts";
import { isArchive } from "./files.ts";
import { readFullLabel, readLabel, repositoryPrefix, type Label } from "./platforms.ts";
import { Intake, type Upload } from "./students.ts";
import { answersIn, downloadIn, holdsRivals, straysAmong, USUAL_STEM } from "./wrappers.ts";

/** What platforms and people leave beside the students. */
const PAPERWORK =
  /^(index\.html?|(readme|license)(\.(md|txt))?|.*\.(csv|xlsx?|ods)|package(-lock)?\.json|[jt]sconfig\.json)$/i;
const MAX_OWN_PARTS = 4;
const MAX_WRAPPERS = 10;

/** A folder of a download that holds everybody's work for one exercise. */
interface Section {
  source: string;
  entries: Entry[];
  exercise?: Exercise | undefined;
}

/** A file or a folder at the top of a section. */
interface Top {
  top: string;
  file: Entry | undefined;
  below: Entry[];
}

/** Works out who handed in what. `download` is the name of the folder or zip. */
export async function findStudents(all: Entry[], download: string, course: Course): Promise<Intake> {
  const intake = new Intake();
  let section: Section = { source: "", entries: all };
  let folder = download;
  const takesTests = course.exercises.some(({ plan }) => plan.tested);
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    if (await readDodona(section.entries, course, intake)) return intake;
    const tops = new Map([...byTop(section.entries)].filter(([name, entries]) => !isPaperwork(name, entries)));
    const sections = exerciseSections(section.source, tops, course);
    const isByExercise = sections.some(({ exercise }) => exercise) && !(await areStudents(sections, course));
    if (isByExercise && (tops.size > 1 || course.isCourse || sections.length > 1)) {
      for (const each of sections) {
        if (each.exercise) addStudents(each, "", intake, takesTests);
        else intake.leftOut.push(gradebookNote((say) => say.noSuchName(each.source)));
      }
      return intake;
    }
    for (const stray of await straysAmong(tops, course)) {
      intake.leftOut.push(gradebookNote((say) => say.stray(section.source + stray)));
      tops.delete(stray);
    }
    const [name = "", below = []] = [...tops][0] ?? [];
    const entries = tops.size === 1 ? await classIn(name, below, course) : undefined;
    if (!entries) break;
    section = { source: `${section.source}${name}/`, entries };
    folder = name;
  }
  addStudents(section, repositoryPrefix(folder, [...byTop(section.entries).keys()]), intake, takesTests);
  return intake;
}

/** A student may be called as the exercise is. Their folder then has one answer, as do several beside it. */
async function areStudents(sections: Section[], course: Course): Promise<boolean> {
  const [own, second] = sections.filter(({ exercise }) => exercise);
  if (!own?.exercise || second || own.entries.some((entry) => isArchive(nameOf(entry)))) return false;
  const narrowed = { ...course, exercises: [own.exercise] };
  const others = sections.filter((each) => each !== own && each.entries.length > 0).slice(0, MAX_OWN_PARTS);
  const answers = await Promise.all(others.map(({ entries }) => answersIn(entries, narrowed)));
  return answers.filter(({ length }) => length > 0).length > 1 && !(await holdsRivals(own.entries, course));
}

/** What a folder or a zip holds, unless it belongs to one student. */
async function classIn(name: string, below: Entry[], course: Course): Promise<Entry[] | undefined> {
  if (!isFolder(below)) return below.length === 1 ? downloadIn(below[0] as Entry) : undefined;
  if (readLabel(name, true)) return undefined;
  const entries = inside(below);
  return !isOneStudent(entries, course) || (await holdsRivals(entries, course)) ? entries : undefined;
}

function isPaperwork(name: string, entries: Entry[]): boolean {
  return (PAPERWORK.test(name) && !isFolder(entries) && !readLabel(name, false)) || /^\.[a-z][\w.-]*$/.test(name);
}

/** Whether a folder holds the work of one student, rather than that of a class. */
function isOneStudent(entries: Entry[], course: Course): boolean {
  const tops = [...byTop(entries)].filter(([name, below]) => (isFolder(below) || isCode(name)) && !TOOLING.test(name));
  const isExercise = (name: string): boolean => course.exercises.some((exercise) => isNamedFor(name, exercise));
  const holdsOwnWork = ([name, below]: [string, Entry[]]): boolean => {
    const own = inside(below);
    return (
      isExercise(name) && (own.every((entry) => /^\d+\.\w+$/.test(entry.path[0] ?? "")) || isOneStudent(own, course))
    );
  };
  const isProject = entries.some(({ path }) => path[0] === "package.json");
  const isTypical = ([name, below]: [string, Entry[]]): boolean =>
    isFolder(below) ? name === "src" : USUAL_STEM.test(stemOf(name)) || isExercise(stemOf(name));
  return (
    tops.some((top) => isFolder(top[1]) && holdsOwnWork(top)) ||
    ((tops.some(isTypical) || isProject) && tops.filter((top) => !isTypical(top)).length < MAX_OWN_PARTS)
  );
}

/** The folders of a download that is grouped by exercise, as `exercise/student` or `series/exercise/student`. */
function exerciseSections(source: string, tops: Map<string, Entry[]>, course: Course): Section[] {
  const sectionsOf = (prefix: string, folders: Map<string, Entry[]>): Section[] =>
    [...folders].map(([name, below]) => {
      const entries = inside(below);
      const named = course.exercises.find((exercise) => isNamedFor(name, exercise));
      const exercise = named && entries.length > 0 && !isOneStudent(entries, course) ? named : undefined;
      return { source: `${prefix}${name}${isFolder(below) ? "/" : ""}`, entries, exercise };
    });
  const direct = sectionsOf(source, tops);
  if (direct.some(({ exercise }) => exercise)) return direct;
  const mayBeSeries = ([name, below]: [string, Entry[]]): boolean =>
    isFolder(below) && /^[\da-z_-]+$/.test(name) && below.every(({ path, read }) => path.length > 2 || !read);
  if (tops.size < 2 || ![...tops].every(mayBeSeries)) return [];
  // `student/exercise/file` has the same shape. But there an exercise comes back under every student.
  const nested = [...tops].flatMap(([name, below]) => sectionsOf(`${source}${name}/`, byTop(inside(below))));
  const names = nested.flatMap(({ exercise, entries }) => (exercise ? [...byTop(entries).keys()] : []));
  const matched = nested.flatMap(({ exercise }) => exercise ?? []);
  const areFullNames = names.filter((name) => name.includes(" ")).length > names.length / 2;
  return areFullNames && new Set(matched).size === matched.length ? nested : [];
}

/** Each file or folder at the top of the section belongs to a student, or holds the download of a group. */
function addStudents(
  { source, entries, exercise }: Section,
  prefix: string,
  intake: Intake,
  takesTests: boolean,
): void {
  // A zip can hold one name twice, and a folder beside a file of that name.
  const tops = [...byTop(entries)].flatMap(([top, below]) => {
    const files = below.filter(({ path, read, obstacle }) => path.length === 1 && (read || obstacle));
    const folder = files.length < below.length ? [{ top, file: undefined, below: inside(below) }] : [];
    return [...files.map((file) => ({ top, file, below: [file] })), ...folder];
  });
  const plain: Top[] = [];
  // A student's own name for a file can look like one of Canvas, but most of a class's do not.
  const labelled = tops.filter(({ top, file }) => readLabel(top, !file));
  const unlabelled = tops.filter(({ top, file }) => file && (isCode(top) || isArchive(top)) && !readLabel(top, false));
  const mayBeCanvas = 2 * labelled.length > unlabelled.length;
  for (const each of tops) {
    const label = mayBeCanvas ? readLabel(each.top, !each.file) : readFullLabel(each.top);
    if (label) addLabelled(label, { source: source + each.top, entries: each.below, exercise }, each.file, intake);
    else if (!each.file && each.below.some(({ path }) => readFullLabel(path[0] ?? "")))
      addStudents({ source: `${source}${each.top}/`, entries: each.below, exercise }, prefix, intake, takesTests);
    else if (!isPaperwork(each.top, each.file ? each.below : [{ path: [] }])) plain.push(each);
    else if (!each.file || isCode(each.top)) intake.leftOut.push(gradebookNote((say) => say.hidden(source + each.top)));
  }
  const stemFor = ({ top, file }: Top): string => (file ? stemOf(top) : top).normalize();
  const isTest = ({ top, file }: Top): boolean => takesTests && file !== undefined && TEST_NAME.test(top);
  for (const [stem, all] of groupBy(plain, (each) => (isTest(each) ? stemOf(stemFor(each)) : stemFor(each)))) {
    // `ann.test.ts` goes with `ann.ts`.
    const [own, ...others] = all.toSorted((a, b) => Number(isTest(a)) - Number(isTest(b))) as [Top];
    const tests = others.filter(isTest).flatMap(({ below }) => below);
    const namesakes = [{ ...own, below: [...own.below, ...tests] }, ...others.filter((each) => !isTest(each))];
    const name = stem.startsWith(prefix) ? stem.slice(prefix.length) : stem;
    namesakes.forEach(({ top, file, below }, index) => {
      const student = intake.student(`name ${stem}${index > 0 ? `/${index}` : ""}`, name, index > 0 ? top : name);
      student.uploads.push({ source: source + top, entries: below, exercise, alone: file !== undefined });
    });
  }
}

function addLabelled(label: Label, found: Upload, file: Entry | undefined, intake: Intake): void {
  const { uploads } = intake.student(`id ${label.id} ${label.name.normalize()}`, label.name, label.id, label.platform);
  const { serial, late, time } = label;
  const entries = file
    ? [{ ...file, path: [label.file ?? nameOf(file)], savedAs: nameOf(file), serial }]
    : found.entries;
  const same = uploads.find((each) => each.exercise === found.exercise && each.time?.text === time);
  if (!same)
    return void uploads.push({ ...found, entries, late, time: time === undefined ? undefined : { text: time } });
  same.entries.push(...entries);
  same.late ||= late;
}
