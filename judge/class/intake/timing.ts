import type { Series } from "../../authoring/schedule.ts";
import { daysLate, latenessOf, type Lateness } from "../gradebook/lateness.ts";
import type { Student, Upload } from "./students.ts";
import { readingAt, readTimes } from "./times.ts";

const REST_OF_MINUTE = 59_999;

export function timeUploads(students: Student[], zone: string): void {
  const uploads = students.flatMap((student) => student.uploads);
  readTimes(
    uploads.flatMap(({ time, extension }) => [time ?? [], extension ?? []].flat()),
    zone,
  );
}

/** Whether the download says anything of when this was handed in. */
export function isTimed({ time, late }: Upload): boolean {
  return time !== undefined || late !== undefined;
}

/** In how many ways the times of these uploads can be read. */
export function readingCount(uploads: Upload[]): number {
  const times = uploads.flatMap(({ time, extension }) => [time, extension]);
  return times.reduce((most, time) => Math.max(most, time?.readings?.length ?? 1), 1);
}

/** Whether an upload cannot be held against a deadline in any reading. */
export function isUnreadable({ time, extension, late }: Upload): boolean {
  return time ? !time.readings || (extension !== undefined && !extension.readings) : late === undefined;
}

/** Undefined for work that is on time, or not known to be late. */
export function latenessAt(
  upload: Upload,
  series: Series | undefined,
  zone: string,
  reading: number,
): Lateness | undefined {
  if (series?.deadline === undefined || isUnreadable(upload)) return undefined;
  const time = readingAt(upload.time, reading);
  if (time !== undefined) {
    const extended = (readingAt(upload.extension, reading) ?? -Infinity) + REST_OF_MINUTE;
    return latenessOf(daysLate(time, Math.max(series.deadline, extended), zone), series);
  }
  const least = latenessOf(upload.late ? 1 : 0, series);
  return least && { ...least, isAtLeast: true, mayCostMore: latenessOf(2, series)?.percent !== least.percent };
}

/** Undefined where nothing tells the order. Uploads of the same time keep the order that they came in. */
export function latestFirst(uploads: Upload[], reading: number): Upload[] | undefined {
  const isNumbered = uploads.every(({ serial }) => serial !== undefined);
  const rank = (upload: Upload): number | undefined => (isNumbered ? upload.serial : readingAt(upload.time, reading));
  if (uploads.length > 1 && uploads.some((upload) => rank(upload) === undefined)) return undefined;
  return uploads.toSorted((a, b) => (rank(b) ?? 0) - (rank(a) ?? 0));
}

/** Of the readings of one time. */
export function mildest(readings: (Lateness | undefined)[]): Lateness | undefined {
  const sorted = readings.toSorted((a, b) => (a?.days ?? 0) - (b?.days ?? 0));
  const [least, most] = [sorted[0], sorted.at(-1)];
  if (!least || !most) return undefined;
  return least.days === most.days ? least : { ...least, isAtLeast: true, mayCostMore: most.percent > least.percent };
}
