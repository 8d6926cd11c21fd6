import { SITE_WORDS } from "../../messages/site.ts";
import { scoreLabel } from "../../report/labels.ts";
import type { Progress, SubmissionState } from "./api.ts";
import type { Visit } from "./views.ts";

// Plain text that the pages, their script and `assay submit` share.

export type Reader = Pick<Visit, "language" | "timezone">;

/** Making one takes far longer than using it. */
const formats = new Map<string, Intl.DateTimeFormat>();

/** As the clocks of the course's zone show it. */
export function timeLabel({ language, timezone }: Reader, time: number | string): string {
  const key = `${language} ${timezone}`;
  const format =
    formats.get(key) ??
    new Intl.DateTimeFormat(SITE_WORDS[language].locale, {
      timeZone: timezone,
      weekday: "short",
      day: "numeric",
      month: "short",
      year: "numeric",
      hour: "2-digit",
      minute: "2-digit",
    });
  formats.set(key, format);
  return format.format(new Date(time));
}

export function earnedLabel({ language }: Reader, { earned, possible }: Progress): string {
  const words = SITE_WORDS[language];
  return earned === null ? words.course.noScore : words.terms.counts(scoreLabel({ earned, possible }));
}

/** Empty without a limit. */
export function attemptsLabel(reader: Reader, { attemptsLeft, attemptsRenew }: Progress): string {
  if (attemptsLeft === null) return "";
  const { terms } = SITE_WORDS[reader.language];
  const left = terms.attemptsLeft(attemptsLeft);
  return attemptsLeft === 0 && attemptsRenew ? `${left}; ${terms.renew(timeLabel(reader, attemptsRenew))}` : left;
}

/** Empty for work that was on time. */
export function lateLabel({ language }: Reader, { late, score }: SubmissionState): string {
  if (!late) return "";
  const { terms } = SITE_WORDS[language];
  const penalty = terms.late(late.days, late.percent);
  if (late.earned === undefined || !score) return penalty;
  return `${penalty}, ${terms.leaves(scoreLabel({ earned: late.earned, possible: score.possible }))}`;
}
