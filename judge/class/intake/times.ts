import { DateTime, FixedOffsetZone } from "luxon";
import { readingsOf } from "../../authoring/schedule.ts";

/** A time in a download. */
export interface Time {
  text: string;
  /**
   * The moment, or else four: the earliest and the latest with the day first, and those with the month first. Absent
   * for a text that cannot be read.
   */
  readings?: number[] | undefined;
}

type Day = Record<"year" | "month" | "day", number>;

interface Written {
  /** With the day first and with the month first. Undefined where that gives no date. */
  days: [Day | undefined, Day | undefined];
  clock: Record<"hour" | "minute" | "second", number> | undefined;
  offset: string | undefined;
}

const MAX_LENGTH = 100;
const HOUR = 3_600_000;
const CLOCK =
  /^(.+?)[\sT,]+(\d\d?)[:_.]?(\d\d)(?:[:_.](\d\d)(?:[.,]\d+)?)?\s?(?:([ap])\.?\s?m\.?)?\s?(Z|UTC|GMT)?([+-]\d\d:?\d\d)?$/i;
/** In English and in Dutch, and never the name of a weekday. */
const MONTHS = "jan feb mar(?!di|tes)|maa(?!n)|mrt apr may|mei jun jul aug sep oct|okt nov dec"
  .split(" ")
  .map((names) => new RegExp(`\\b(${names})`, "i"));

/** Fills in the readings. Together, since one `25/03/2027` tells what `09/03/2027` means. */
export function readTimes(times: Time[], zone: string): void {
  const written = times.map(({ text }) => parse(text));
  const fits = (order: 0 | 1): boolean => written.every((each) => !each || each.days[order]);
  const [dayFirst, monthFirst] = [fits(0), fits(1)];
  for (const [index, time] of times.entries()) {
    const each = written[index];
    const [first, second] = each?.days ?? [];
    const days = dayFirst === monthFirst ? [first ?? second, second ?? first] : [dayFirst ? first : second];
    const moments = each && [...new Set(days)].flatMap((day) => spanOf(day as Day, each, zone));
    time.readings =
      moments && (new Set(moments).size === 1 ? moments.slice(0, 1) : [...moments, ...moments].slice(0, 4));
  }
}

export function readingAt(time: Time | undefined, reading: number): number | undefined {
  return time?.readings?.[reading] ?? time?.readings?.[0];
}

/** Reads `2026-03-03 09:05:00 +0100`, `Mar 3, 2026 905 AM`, `dinsdag, 3 maart 2026, 09:05` and `3/3/26 9:05`. */
function parse(written: string): Written | undefined {
  const text = written.normalize("NFKC").trim();
  if (text.length > MAX_LENGTH) return undefined;
  const [, date = text, hours, minutes, seconds = 0, half, utc, offset] = CLOCK.exec(text) ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const days = daysOf(date);
  const clock = hours === undefined ? undefined : { hour, minute: Number(minutes), second: Number(seconds) };
  return days.some(Boolean) ? { days, clock, offset: offset ?? (utc && "+00") } : undefined;
}

function daysOf(date: string): Written["days"] {
  const dayOf = (...parts: (string | number | undefined)[]): Day | undefined => {
    const [year = NaN, month = NaN, day = NaN] = parts.map(Number);
    const found = { year: year < 100 ? 2000 + year : year, month, day };
    return !Number.isNaN(year + month + day) && DateTime.utc(found.year, month, day).isValid ? found : undefined;
  };
  const [, a = "", b, c] = /^(\d{4}|\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d?)$/.exec(date) ?? [];
  if (a.length === 1 || a.length === 2) return [dayOf(c, b, a), dayOf(c, a, b)];
  const [month, other] = MONTHS.flatMap((name, index) => (name.test(date) ? index + 1 : []));
  const isClear = other === undefined && date.match(/\d+/g)?.length === 2;
  const named = [/\b\d{4}\b/.exec(date)?.[0], isClear ? month : undefined, /\b\d\d?\b/.exec(date)?.[0]];
  const day = a ? dayOf(a, b, c) : dayOf(...named);
  return [day, day];
}

/** The earliest and the latest moment that it can stand for. */
function spanOf(day: Day, { clock, offset }: Written, zone: string): number[] {
  if (offset !== undefined) {
    const fixed = FixedOffsetZone.parseSpecifier(`UTC${offset.replace(/(?<=\d\d)(?=\d)/, ":")}`);
    return Array<number>(2).fill(DateTime.fromObject({ ...day, ...clock }, { zone: fixed }).toMillis());
  }
  const there = DateTime.fromObject({ ...day, ...clock }, { zone });
  if (!clock) return [there.toMillis(), there.endOf("day").toMillis()];
  const moments = readingsOf(DateTime.fromObject({ ...day, ...clock }, { zone: "utc" }), zone);
  return moments.length > 0
    ? [Math.min(...moments), Math.max(...moments)]
    : [there.toMillis() - HOUR, there.toMillis()];
}
