import { localiseAll, type Language } from "../../base/language.ts";
import { nearest } from "../../base/nearest.ts";
import { clip } from "../../base/text.ts";
import { choose, isOnlyStub } from "../../class/intake/choose.ts";
import { JUNK, type Entry } from "../../class/intake/entry.ts";
import { MAX_SUBMISSION_BYTES, MAX_SUBMISSION_FILES, type Submission } from "../../compile/submission.ts";
import { MEGABYTE } from "../../spec/limits.ts";
import type { HandIn } from "../contract/api.ts";
import type { Receipt } from "../data/submissions.ts";
import type { User } from "../data/users.ts";
import type { Offer } from "./catalogue.ts";
import { Refusal, spokenTime } from "./refusal.ts";
import { dossierOf, isOpenTo, type Site } from "./site.ts";

export const MAX_WAITING = 1000;
export const MAX_WAITING_OF_ONE = 10;
const RETRY_SECONDS = { busy: 30, own: 10 };
/** Code, tests and settings each have the limit of a submission. */
const MAX_FILES = 3 * MAX_SUBMISSION_FILES;
const MAX_PATH_LENGTH = 300;

export const tooLarge = (): Refusal =>
  new Refusal("too-large", (words) => words.tooLarge(MAX_SUBMISSION_FILES, MAX_SUBMISSION_BYTES / MEGABYTE));

/** The exercise of this name, if the user may see it. */
export function openExercise(site: Site, user: User, name: string, now = Date.now()): Offer {
  const { catalogue } = site;
  const open = catalogue.exercises.filter((exercise) => isOpenTo(site, user, exercise, now));
  const found = catalogue.byId(name) ?? catalogue.byName(name, open) ?? catalogue.byName(name);
  if (found && open.includes(found)) return found;
  const opens = found?.series?.opens;
  if (opens !== undefined)
    throw new Refusal("not-open", (words, language) =>
      words.notOpen(spokenTime(opens, catalogue.schedule.timezone, language)),
    );
  const meant = nearest(
    clip(name, 100),
    open.map(({ id }) => id),
  );
  throw new Refusal(
    "not-found",
    (words) => words.noExercise(clip(name, 100)) + (meant ? ` ${words.didYouMean(meant)}` : ""),
  );
}

/** Puts a submission on disk and in line, or throws a `Refusal`. It counts by the time of this call. */
export async function takeIn(site: Site, user: User, handIn: HandIn, language: Language): Promise<Receipt> {
  const receivedAt = Date.now();
  const { submissions, turns } = site;
  const { key, files } = handIn;
  const repeated = (): Receipt | undefined => (key === undefined ? undefined : submissions.byRequest(user.id, key));
  const first = repeated();
  if (first) return first;
  const exercise = openExercise(site, user, handIn.exercise, receivedAt);
  requireTurn(site, user, exercise, receivedAt);
  const chosen = await chooseFrom(files, exercise, site);
  // Other requests may have got in meanwhile. Nothing is awaited from here on.
  const twin = repeated();
  if (twin) return twin;
  requireTurn(site, user, exercise, receivedAt);
  const receipt = submissions.add({ user: user.id, exercise: exercise.id, receivedAt, language, key, files, chosen });
  turns.add([receipt]);
  return receipt;
}

function requireTurn(site: Site, user: User, exercise: Offer, now: number): void {
  const attempts = dossierOf(site, user, exercise).attemptsAt(now);
  if (attempts?.left === 0) {
    const { count = 0 } = exercise.series?.attempts ?? {};
    const { renewsAt } = attempts;
    throw new Refusal("no-attempts", (words, language) =>
      renewsAt === undefined
        ? words.noAttempts(count)
        : words.noAttemptsToday(count, spokenTime(renewsAt, site.catalogue.schedule.timezone, language)),
    );
  }
  const { own, busy } = RETRY_SECONDS;
  const waiting = site.turns.waitingOf(user.id);
  if (waiting >= MAX_WAITING_OF_ONE) throw new Refusal("too-fast", (words) => words.tooManyWaiting(waiting, own), own);
  if (site.turns.waiting >= MAX_WAITING) throw new Refusal("busy", (words) => words.busy(busy), busy);
}

async function chooseFrom(files: HandIn["files"], exercise: Offer, { catalogue }: Site): Promise<Submission> {
  if (Object.keys(files).length > MAX_FILES) throw tooLarge();
  const entries = Object.entries(files)
    .map(([path, text]) => entryOf(path, text))
    .filter(({ path }) => !path.some((part) => JUNK.test(part)));
  const course = { exercises: [exercise], isCourse: false, schedule: catalogue.schedule };
  const choice = await choose({ source: "", entries, exercise, alone: entries.length === 1 }, exercise, course);
  if ("submission" in choice) {
    if (choice.submission.tooLarge) throw tooLarge();
    return choice.submission;
  }
  throw new Refusal("no-code", (words, language) => {
    const cause = localiseAll(choice.notes, language).join("; ");
    const why = isOnlyStub(choice) ? words.onlyStub : cause === "" ? words.empty : words.noCode(cause);
    return `${why} ${words.costsNothing}`;
  });
}

function entryOf(name: string, text: string): Entry {
  const path = name.split("/");
  if (name.length > MAX_PATH_LENGTH || /[\p{Cc}\\]/u.test(name) || path.some((part) => /^\.{0,2}$/.test(part)))
    throw new Refusal("bad-request", (words) => words.badPath(clip(name, 100)));
  const bytes = Buffer.from(text);
  return { path, read: async (limit) => (bytes.length > limit ? undefined : bytes) };
}
