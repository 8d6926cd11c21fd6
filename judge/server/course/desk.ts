import type { Language } from "../../base/language.ts";
import { nearest } from "../../base/nearest.ts";
import { clip } from "../../base/text.ts";
import { MAX_SUBMISSION_BYTES, MAX_SUBMISSION_FILES, submissionOf, type Submission } from "../../compile/submission.ts";
import { askedOf, holdsOnlyStubs } from "../../grade/asked.ts";
import { handedIn } from "../../grade/handed-in.ts";
import { INTAKE_WORDS } from "../../messages/intake.ts";
import { chooseFiles } from "../../source/choice.ts";
import { AmbiguousEntries } from "../../source/entries.ts";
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
  const chosen = await gradable(files, exercise);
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

/** What `assay grade` would take of these files. Where that holds nothing to grade, a refusal spares the attempt. */
async function gradable(files: HandIn["files"], { plan }: Offer): Promise<Submission> {
  const paths = Object.keys(files);
  if (paths.length > MAX_FILES) throw tooLarge();
  const badPath = paths.find(isBadPath);
  if (badPath !== undefined) throw new Refusal("bad-request", (words) => words.badPath(clip(badPath, 100)));
  const submission = submissionOf(files, plan.files);
  if (submission.tooLarge) throw tooLarge();
  const noCode = (why: Refusal["say"]): Refusal =>
    new Refusal("no-code", (words, language) => `${why(words, language)} ${words.costsNothing}`);
  if (holdsOnlyStubs(submission, plan)) throw noCode((words) => words.onlyStub);
  const texts = Object.values({ ...submission.files, ...(plan.tested && submission.tests) });
  if (texts.every((text) => text.trim() === "")) throw noCode((words) => words.empty);
  try {
    if (paths.length > 1) chooseFiles((await handedIn(plan, submission)).solution.files, askedOf(plan));
  } catch (error) {
    if (!(error instanceof AmbiguousEntries)) throw error;
    throw noCode((words, language) => words.noCode(INTAKE_WORDS[language].anyOf(error.candidates.join(", "))));
  }
  return submission;
}

function isBadPath(path: string): boolean {
  return path.length > MAX_PATH_LENGTH || /[\p{Cc}\\]|(^|\/)\.{0,2}(\/|$)/u.test(path);
}
