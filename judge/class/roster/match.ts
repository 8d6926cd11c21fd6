import { groupBy } from "../../base/group-by.ts";
import { inEveryLanguage, type Localised } from "../../base/language.ts";
import { roster as en } from "../../messages/en/roster.ts";
import { roster as nl } from "../../messages/nl/roster.ts";
import type { Student } from "../intake/students.ts";
import { claimsOf, resemblance, type Claim } from "./claims.ts";
import { quotedList } from "./quoted.ts";
import type { Person, Roster } from "./roster.ts";

/** Past this, names are not compared in pairs, and all who seem absent are in doubt. */
const MAX_COMPARISONS = 100_000;

const say = (sentence: (words: typeof en) => string): Localised => inEveryLanguage({ en, nl }, sentence);

/** A student for everybody on the roster, and for all work that is not surely theirs. */
export function matchRoster(roster: Roster, students: Student[]): { students: Student[]; attention: Localised[] } {
  const claims = claimsOf(roster, students);
  const owned = ownersOf(claims);
  const matched = new Set([...owned.values()].flat());
  const strays = claims.filter(({ work }) => !matched.has(work) && work.uploads.length > 0);
  const absent = roster.people.filter((person) => !owned.has(person));
  const general = generalDoubt(owned, strays.length);
  const doubtsAll = general !== undefined || strays.length * absent.length > MAX_COMPARISONS;
  const suspects = strays.map(({ work, people, isById }) => {
    const alike = isById || doubtsAll ? [] : absent.filter(resemblance(work));
    return { work, people: [...new Set([...people, ...alike])] };
  });
  const suspicions = groupBy(
    suspects.flatMap(({ work, people }) => people.map((person) => ({ person, work }))),
    ({ person }) => person,
  );
  const doubtOf = (person: Person): Localised | undefined => {
    const works = suspicions.get(person)?.map(({ work }) => work);
    if (works) return say(({ mayOwn }) => mayOwn(listOf(works)));
    if (owned.has(person)) return undefined;
    if (doubtsAll) return say(({ mayOwnAny }) => mayOwnAny);
    return person.hasWork && students.length > 0 ? say(({ notDownloaded }) => notDownloaded) : undefined;
  };
  const listed = roster.people.map((person, index) =>
    studentOf(person, index, owned.get(person) ?? [], doubtOf(person)),
  );
  const attention = suspects.map(({ work, people }) =>
    say(({ stranger, unsure }) =>
      people.length > 0 ? unsure(listOf([work]), listOf(people)) : stranger(listOf([work])),
    ),
  );
  const { compare } = new Intl.Collator("en", { numeric: true });
  return {
    students: [...listed, ...strays.map(({ work }) => work)].sort((a, b) => compare(a.name, b.name)),
    attention: general === undefined ? attention : [general, ...attention],
  };
}

/** Work belongs to somebody when it fits nobody else, and no rival fits them as well. */
function ownersOf(claims: Claim[]): Map<Person, Student[]> {
  const pairs = claims.flatMap((claim) => claim.people.map((person) => ({ ...claim, person })));
  const owned = new Map<Person, Student[]>();
  for (const [person, all] of groupBy(pairs, (pair) => pair.person)) {
    const best = all.some(({ isById }) => isById) ? all.filter(({ isById }) => isById) : all;
    const works = best.map(({ work }) => work);
    if (best.every(({ people }) => people.length === 1) && isOneAuthor(works)) owned.set(person, works);
  }
  return owned;
}

/** In a download with a folder for each exercise, a student can have another number or spelling in each. */
function isOneAuthor(works: Student[]): boolean {
  if (works.length === 1) return true;
  const exercises = works.flatMap(({ uploads }) => [...new Set(uploads.map(({ exercise }) => exercise))]);
  const lasting = works.flatMap(({ downloaded }) =>
    downloaded && downloaded.platform !== "moodle" ? downloaded.id : [],
  );
  return !exercises.includes(undefined) && new Set(exercises).size === exercises.length && new Set(lasting).size < 2;
}

/** Canvas files a group's work under the group's name and one member's id. The other members only seem absent. */
function generalDoubt(owned: Map<Person, Student[]>, strays: number): Localised | undefined {
  if (owned.size === 0) return strays > 0 ? say(({ nobodyMatches }) => nobodyMatches) : undefined;
  const renamed = [...owned].filter(
    ([person, [work]]) =>
      work?.downloaded?.platform === "canvas" && person.name !== person.id && !resemblance(work)(person),
  );
  return renamed.length > owned.size / 2 ? say(({ groups }) => groups) : undefined;
}

function studentOf({ id, name, aliases }: Person, person: number, works: Student[], doubt?: Localised): Student {
  const others = works.flatMap((work) => [work.id, work.name, ...(work.aliases ?? [])]);
  return {
    key: `roster ${id}`,
    ...works[0],
    id,
    name,
    person,
    aliases: [...new Set([...aliases, ...others])].filter((alias) => alias !== id && alias !== name),
    uploads: works.flatMap(({ uploads }) => uploads),
    ...(doubt && { doubt }),
  };
}

function listOf(people: { id: string; name: string }[]): string {
  return quotedList(people.map(({ id, name }) => (id === name ? name : `${name} (${id})`)));
}
