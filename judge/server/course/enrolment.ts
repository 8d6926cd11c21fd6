import { digest } from "../../base/cache.ts";
import { InputError } from "../../base/problem.ts";
import { People, sortedWords, wordsOf } from "../../class/gradebook/people.ts";
import type { Person, Roster } from "../../class/roster/roster.ts";
import type { Records } from "../data/records.ts";
import type { User } from "../data/users.ts";

/** Parts of a surname that strangers share. */
const PARTICLES = new Set(
  "al bin da de del den der di do dos du el het ibn la le o s t te ten ter van vanden vander von".split(" "),
);

/** What a roster changed. `renamed` has each earlier name and the new one. */
export interface Changes {
  added: User[];
  left: User[];
  renamed: [string, string][];
}

export function rosterOf({ database }: Records): Roster | undefined {
  return database.setting<Roster>("roster");
}

/** Makes this the roster. Whoever was on an earlier one keeps their work and their link. */
export function enrol(records: Records, roster: Roster, file: string): Changes {
  const { database, users } = records;
  const students = users.students().filter(({ kind }) => kind === "student");
  const known = recognise(students, roster, rosterOf(records), file);
  return database.atomically(() => {
    const staying = new Set(known.values());
    const left = students.filter((user) => !staying.has(user) && user.person !== null);
    for (const user of left) users.update({ ...user, person: null });
    const added = roster.people.flatMap((person, index) => {
      const user = known.get(person);
      if (!user) return [users.add("student", person.id, person.name, index)];
      users.update({ ...user, login: person.id, name: person.name, person: index });
      return [];
    });
    database.keepSetting("roster", roster);
    const renamed = [...known]
      .filter(([person, user]) => sortedWords(person.name) !== sortedWords(user.name))
      .map(([person, user]): [string, string] => [user.name, person.name]);
    return { added, left, renamed };
  });
}

/** A restart with the same file must not undo a roster that staff have uploaded since. */
export function enrolIfChanged(records: Records, roster: Roster, file: string): Changes | undefined {
  const { database } = records;
  const hash = digest(JSON.stringify(roster));
  if (database.setting("roster at start") === hash) return undefined;
  return database.atomically(() => (database.keepSetting("roster at start", hash), enrol(records, roster, file)));
}

/** By id; else by another of their numbers; and by name only where the ids of the two rosters cannot be compared. */
function recognise(students: User[], roster: Roster, earlier: Roster | undefined, file: string): Map<Person, User> {
  const known = new Map<Person, User>();
  const [oldNames, newNames] = [students, roster.people].map(
    (all) => new Set(all.map(({ name }) => sortedWords(name))),
  );
  const isSameKind = earlier?.platform === roster.platform;
  const isAlike = (person: Person, user: User): boolean => {
    const [now, before] = [wordsOf(person.name), wordsOf(user.name)];
    const shared = now.filter((word) => before.includes(word));
    if (person.name === person.id || user.name === user.login) return true;
    if (shared.length >= Math.min(now.length, before.length)) return true;
    // Ids that number the rows of a list move up when somebody leaves.
    if (isSameKind && (oldNames?.has(sortedWords(person.name)) || newNames?.has(sortedWords(user.name)))) return false;
    return shared.some((word) => !PARTICLES.has(word));
  };
  const byLogin = new Map(students.map((user) => [user.login, user]));
  for (const person of roster.people) {
    const user = byLogin.get(person.id);
    if (user && isAlike(person, user)) known.set(person, user);
    else if (user && user.person !== null && isSameKind) throw changedHands(person, user, file);
  }
  const newcomers = new People(roster.people.filter((person) => !known.has(person)));
  const found = new Set(known.values());
  const candidates = students
    .filter((user) => !found.has(user))
    .map((user) => {
      const numbers = [user.login, ...(earlier?.people[user.person ?? -1]?.aliases ?? [])];
      const byNumber = numbers.flatMap((number) => newcomers.find(number)).filter((person) => isAlike(person, user));
      return { user, people: new Set(byNumber.length > 0 || isSameKind ? byNumber : newcomers.find(user.name)) };
    });
  for (const { user, people } of candidates) {
    const [person, other] = people;
    if (person && !other && candidates.filter((each) => each.people.has(person)).length === 1) known.set(person, user);
  }
  return known;
}

function changedHands(person: Person, user: User, file: string): InputError {
  return new InputError({
    file,
    message: `id ${person.id} is ${person.name} here, and was ${user.name}, whose link and work would change hands`,
    remedy: "Keep each student's id. For another class, use another data folder.",
  });
}
