import { distance } from "fastest-levenshtein";
import { People, plainId, spellingsOf, wordsOf, type Named } from "../gradebook/people.ts";
import type { Student } from "../intake/students.ts";
import type { Person, Roster } from "./roster.ts";

/** Whose a piece of work may be. */
export interface Claim {
  work: Student;
  people: Person[];
  /** The platform's own id settles it, also when that is on nobody's row. */
  isById: boolean;
}

const ANONYMOUS = /^(participant|deelnemer)\s*\d*$/i;
/** What a spreadsheet leaves of a letter that its encoding lacks. */
const LOST_LETTER = /[?\uFFFD]/;
/** A letter that no name has, and that stays as it is in a spelling. */
const ANY_LETTER = "\u01C2";
const MAX_SLIPS = 2;
/** Fewer equal ids could be chance. */
const MIN_AGREEING = 3;

export function claimsOf(roster: Roster, students: Student[]): Claim[] {
  const index = new People(roster.people);
  const byId = new Map(roster.people.map((person) => [person.id, person]));
  const holders = (id: string): Person[] => index.find(id).filter((person) => hasId(person, id));
  const damaged = roster.people.filter(({ name }) => LOST_LETTER.test(name));
  const peopleCalled = (work: Student): Person[] => {
    // Only a platform says which part of a name comes first.
    const found = work.downloaded ? index.find(work.name) : index.findInAnyOrder(work.name);
    return found.length > 0 ? found : damaged.filter((person) => isLegible(person) && fitsDamaged(work, person));
  };
  const named = new Map(students.map((work) => [work, peopleCalled(work)]));
  const sharesIds = usesSameIds(roster, named, holders);
  return [...named].map(([work, people]): Claim => {
    const { platform, id = "" } = work.downloaded ?? {};
    const settled = (found: Person[]): Claim => ({ work, people: found, isById: true });
    const owner = byId.get(id);
    if (platform === undefined) return { work, people, isById: false };
    if (platform === "canvas" && roster.platform === "canvas" && !work.name.startsWith("anon_"))
      return settled(owner ? [owner] : []);
    if (platform === "moodle" && roster.platform === "moodle-worksheet") {
      // A team's number can equal a participant's, so the name must not contradict it.
      const fits = owner && ([work, owner].some(({ name }) => ANONYMOUS.test(name)) || resemblance(work)(owner));
      return fits ? settled([owner]) : { work, people: [], isById: false };
    }
    const agreeing = people.filter((person) => hasId(person, id));
    if (agreeing.length > 0) return settled(agreeing);
    const isUserName = platform === "dodona" && /\D/.test(id);
    const found = [...(sharesIds || isUserName ? [id] : []), ...(work.aliases ?? [])]
      .map(holders)
      .find(({ length }) => length > 0);
    if (found) return settled(found);
    // Where the ids are of one kind, the same name under another id is a namesake.
    return { work, people: sharesIds ? [] : people, isById: false };
  });
}

function hasId({ id, aliases }: Person, wanted: string): boolean {
  return [id, ...aliases].some((own) => plainId(own) === plainId(wanted));
}

function isLegible({ name }: Person): boolean {
  return wordsOf(name).join("").length >= name.split(LOST_LETTER).length - 1;
}

function fitsDamaged(work: Named, { name }: Person): boolean {
  const letters = [...wordsOf(work.name).join("")];
  const fits = (own: string[]): boolean =>
    own.length === letters.length && own.every((letter, at) => letter === ANY_LETTER || letter === letters[at]);
  return spellingsOf(name.split(LOST_LETTER).join(ANY_LETTER)).some((spelling) => fits([...spelling]));
}

/** A plain list does not say what kind its ids are, but the people who are known by name show it. */
function usesSameIds(roster: Roster, named: Map<Student, Person[]>, holders: (id: string) => Person[]): boolean {
  const labelled = [...named].flatMap(([{ downloaded }, people]) => (downloaded ? [{ ...downloaded, people }] : []));
  // A participant's number holds for one assignment only.
  if (roster.platform !== "plain" || labelled.some(({ platform }) => platform === "moodle")) return false;
  if (roster.people.every(({ id, name }) => id === name))
    return labelled.filter(({ id }) => holders(id).length === 1).length > labelled.length / 2;
  const known = labelled.filter(({ people }) => people.length === 1);
  const agreeing = known.filter(({ id, people }) => hasId(people[0] as Person, id));
  return agreeing.length >= MIN_AGREEING && agreeing.length > known.length / 2;
}

/** A test of whether somebody could be meant: by a part of their name, their id among other words, or a slip. */
export function resemblance(work: Named): (person: Person) => boolean {
  const words = wordsOf(work.name);
  const numbers = work.name.match(/\d{3,}/g)?.map(plainId) ?? [];
  const joined = words.join("");
  const slips = Math.min(MAX_SLIPS, Math.floor(joined.length / 4));
  return (person) =>
    (LOST_LETTER.test(person.name) && fitsDamaged(work, person)) ||
    numbers.includes(plainId(person.id.replace(/^\D+/, ""))) ||
    [person.name, person.id, ...person.aliases].some((text) => {
      const local = text.replace(/@.*/s, "");
      const own = wordsOf(local);
      if (own.length === 0 || words.length === 0) return false;
      if (own.every((word) => words.includes(word)) || words.every((word) => own.includes(word))) return true;
      // Numbers that differ in a digit are those of classmates.
      if (/\d/.test(local)) return false;
      const shared = own.filter((word) => word.length > 2 && joined.includes(word));
      const isInitialled = own.length > 1 && joined.includes(`${own[0]?.[0]}${own.at(-1)}`) && shared.length > 0;
      return shared.length > 1 || isInitialled || spellingsOf(local).some((each) => distance(each, joined) <= slips);
    });
}
