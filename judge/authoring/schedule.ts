import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { DateTime, IANAZone } from "luxon";
import type { Localised } from "../base/language.ts";
import { nearest } from "../base/nearest.ts";
import { InputError } from "../base/problem.ts";
import { CourseFile, type WrittenSeries } from "../spec/course-schema.ts";
import { folderOf } from "../spec/description.ts";
import { isFile, namesIn, readText } from "../spec/disk.ts";
import { Findings } from "../spec/findings.ts";
import { MEGABYTE } from "../spec/limits.ts";
import { Validator } from "../spec/validate.ts";
import { parseYaml } from "../spec/yaml.ts";
import { findExercises } from "./course.ts";

const FILE = "course.yaml";
const MISNAMED = /^course\.ya?ml(\.txt)?$/i;
/** A folder further up may not let us list it. */
const MISNAMED_ABOVE = ["course.yml", "course.yaml.txt", "course.yml.txt", "Course.yaml", "Course.yml", "COURSE.YAML"];
/** One exercise of a course may lie in the folder of a series. A file further up must name it, to count. */
const FOLDERS_ABOVE = 2;

/** What course.yaml says. Times are milliseconds since 1970. */
export interface Schedule {
  /** Absent for a course without one. */
  file?: string;
  title?: Localised | undefined;
  timezone: string;
  series: Series[];
}

export interface Series {
  name: Localised;
  /** The real path of each exercise's folder. */
  folders: string[];
  opens?: number | undefined;
  /** The last moment that is on time. */
  deadline?: number | undefined;
  late?: { percent: number; isDaily: boolean } | undefined;
  attempts?: { count: number; isDaily: boolean } | undefined;
}

/** The course.yaml that bears on an exercise or a course. */
export function findSchedule(path: string): string | undefined {
  let folder = folderOf(path);
  const name = basename(resolve(folder)).normalize();
  for (let above = 0; ; above++, folder = join(folder, "..")) {
    const file = join(folder, FILE);
    const namesIt = (each: string): boolean => isFile(each) && readText(each, MEGABYTE).normalize().includes(name);
    if (isFile(file) && (above <= FOLDERS_ABOVE || namesIt(file))) return file;
    const misnamed =
      above === 0
        ? namesIn(folder).find((each) => MISNAMED.test(each))
        : MISNAMED_ABOVE.find((each) => namesIt(join(folder, each)));
    if (misnamed)
      throw new InputError({
        file: join(folder, misnamed),
        message: "this is not read",
        remedy: `Rename it to ${FILE}.`,
      });
    if (resolve(folder) === resolve(folder, "..")) return undefined;
  }
}

/** Also those in folders between the path and its exercises. */
export function findSchedules(path: string, exercises: string[]): string[] {
  const files = [path, ...exercises].flatMap((each) => findSchedule(each) ?? []);
  return [...new Map(files.map((file) => [realpathSync(file), file])).values()];
}

/** The one course.yaml that a batch or a site goes by. */
export function soleSchedule(path: string, exercises: string[]): string | undefined {
  const [file, other] = findSchedules(path, exercises);
  if (other === undefined) return file;
  const remedy = "Keep one course.yaml for all exercises, or give the folder of one course.";
  throw new InputError({ file: other, message: `${file} bears on these exercises too`, remedy });
}

/** Throws an `InputError` with all that is wrong in the file. */
export function readSchedule(file: string | undefined): Schedule {
  const local = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (file === undefined) return { timezone: local, series: [] };
  const text = readText(file, MEGABYTE);
  if (text.replace(/^\s*(#.*|---)$/gm, "").trim() === "") return { file, timezone: local, series: [] };
  const document = parseYaml(text, file);
  const findings = new Findings(document);
  const origins = new Validator(findings);
  const course = origins.read(document.root, CourseFile, FILE);
  if (!course) throw findings.error();
  const reader = new SeriesReader(course, dirname(file), findings, origins);
  const series = (course.series ?? []).map((written) => reader.read(written));
  if (findings.count > 0) throw findings.error();
  return { file, title: course.title, timezone: course.timezone ?? local, series };
}

export function seriesOf({ series }: Schedule, exercise: string): Series | undefined {
  const folder = realpathSync(folderOf(exercise));
  return series.find(({ folders }) => folders.includes(folder));
}

/** A time without an offset, as the clocks of a zone show it. It has two readings, or none, when they change. */
export function readingsOf(wall: DateTime, timezone: string): number[] {
  const there = wall.setZone(timezone, { keepLocalTime: true });
  const exists = there.isValid && there.hour === wall.hour && there.minute === wall.minute;
  return exists ? there.getPossibleOffsets().map((each) => each.toMillis()) : [];
}

class SeriesReader {
  private readonly folders: Map<string, string>;
  private readonly listed = new Set<string>();
  private readonly zone: string | undefined;

  constructor(
    private readonly course: CourseFile,
    root: string,
    private readonly findings: Findings,
    private readonly origins: Validator,
  ) {
    const pathOf = (folder: string): string =>
      relative(root, folder).replaceAll(sep, "/") || basename(realpathSync(root));
    this.folders = new Map(findExercises(root).map((folder) => [pathOf(folder).normalize(), realpathSync(folder)]));
    const { timezone } = course;
    // An abbreviation such as EST is valid too, but knows no summer time.
    this.zone = timezone && IANAZone.isValidZone(timezone) && /\/|^UTC$/i.test(timezone) ? timezone : undefined;
    if (timezone === undefined || this.zone) return;
    const zones = Intl.supportedValuesOf("timeZone");
    const meant = zones.find((zone) => basename(zone) === timezone) ?? nearest(timezone.slice(0, 60), zones);
    const remedy = meant ? `Did you mean "${meant}"?` : "Give a region and a city, such as Europe/Brussels, or UTC.";
    findings.add(origins.nodeOf(course, "timezone"), "this is no time zone that Assay takes", remedy);
  }

  read(written: WrittenSeries): Series {
    const { name, exercises, late, attempts } = written;
    const [opens, deadline] = [this.time(written, "opens"), this.time(written, "deadline")];
    if (opens !== undefined && deadline !== undefined && deadline <= opens)
      this.findings.add(this.origins.nodeOf(written, "deadline"), "this deadline lies before the series opens");
    if (late !== undefined && written.deadline === undefined && this.origins.isWhole(written))
      this.findings.add(this.origins.keyOf(written, "late"), "nothing is late without a `deadline`");
    return {
      name,
      folders: exercises.flatMap((_, index) => this.folder(exercises, index) ?? []),
      opens,
      deadline,
      late: late ? { percent: parseFloat(late.replace(",", ".")), isDaily: late.endsWith("day") } : undefined,
      attempts: attempts ? { count: parseInt(attempts), isDaily: attempts.endsWith("day") } : undefined,
    };
  }

  private folder(names: string[], index: number): string | undefined {
    const name = (names[index] ?? "")
      .normalize()
      .replaceAll("\\", "/")
      .replace(/^\.\/|\/$/g, "");
    const refuse = (message: string, remedy?: string): undefined =>
      this.findings.add(this.origins.nodeOf(names, index), message, remedy);
    const paths = [...this.folders.keys()];
    const [path, other] = this.folders.has(name) ? [name] : paths.filter((each) => basename(each) === name);
    if (other !== undefined) return refuse("several exercises have this name", `Write its path, such as ${path}.`);
    const folder = this.folders.get(path ?? "");
    if (folder === undefined) {
      const meant = nearest(name.slice(0, 100), [...paths, ...paths.map((each) => basename(each))]);
      return refuse("the course has no exercise of this name", meant && `Did you mean "${meant}"?`);
    }
    if (this.listed.has(folder)) return refuse("this exercise is listed twice", "It can have only one deadline.");
    this.listed.add(folder);
    return folder;
  }

  private time(series: WrittenSeries, key: "opens" | "deadline"): number | undefined {
    if (series[key] === undefined) return undefined;
    const refuse = (message: string, remedy?: string): undefined =>
      this.findings.add(this.origins.nodeOf(series, key), message, remedy);
    const [, date, clock = "", offset] = /^(\S{10})[ T]+([\d:]+) ?(.*)$/.exec(series[key]) ?? [];
    const time = DateTime.fromISO(`${date}T${clock.replace(/^\d:/, "0$&")}${offset}`, { zone: "utc" });
    if (!time.isValid) return refuse("there is no such date or time", "Write it as year-month-day hour:minute.");
    if (this.course.timezone === undefined && this.origins.isWhole(this.course))
      return refuse("a time needs the course's time zone", "Add one at the top, as in `timezone: Europe/Brussels`.");
    if (this.zone === undefined) return undefined;
    const [moment, second] = offset ? [time.toMillis()] : readingsOf(time, this.zone);
    if (moment === undefined || second !== undefined)
      return refuse(
        `the clocks change in ${this.zone} at this time`,
        "Take another time, or add an offset such as +01:00.",
      );
    // Downloads tell times in whole minutes, so all of a deadline's minute is on time.
    return key === "opens" ? moment : moment + (/:.*:/.test(clock) ? 1000 : 60_000) - 1;
  }
}
