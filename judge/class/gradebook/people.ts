import { groupBy } from "../../base/group-by.ts";

export interface Named {
  id: string;
  name: string;
  aliases?: string[] | undefined;
}

/** Letters whose stroke or ligature Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };
const MAX_NAME_WORDS = 12;

/** Finds people by what somebody calls them. */
export class People<Person extends Named> {
  private readonly byId: Map<string, Person[]>;
  private readonly exact: Map<string, { person: Person }[]>;
  private readonly loose: Map<string, { person: Person }[]>;

  constructor(people: readonly Person[]) {
    const texts = people.flatMap((person) =>
      [person.id, person.name, ...(person.aliases ?? [])].filter(Boolean).map((text) => ({ person, text })),
    );
    this.byId = groupBy(people, ({ id }) => id.normalize());
    this.exact = groupBy(texts, ({ text }) => text.normalize());
    this.loose = groupBy(
      texts.flatMap(({ person, text }) => spellingsOf(text).map((spelling) => ({ person, spelling }))),
      ({ spelling }) => spelling,
    );
  }

  /** All who fit best: by their id, or else letter for letter, or else loosely. More than one is ambiguous. */
  find(written: string): Person[] {
    const text = written.trim().normalize();
    // One person's id can be another's number on a platform, and nothing tells which was meant.
    const owners = /^\d*$/.test(text) ? undefined : this.byId.get(text);
    const found = this.exact.get(text) ?? spellingsOf(text, 1).flatMap((spelling) => this.loose.get(spelling) ?? []);
    return owners ?? [...new Set(found.map(({ person }) => person))];
  }

  /** Also somebody with the same names the other way round, as Thomas Simon for Simon Thomas. */
  findInAnyOrder(written: string): Person[] {
    const found = this.find(written);
    const words = wordsOf(written);
    const mirrored = (this.loose.get(sortedWords(written)) ?? [])
      .map(({ person }) => person)
      .filter(({ name }) => wordsOf(name).join() !== words.join());
    return found.some(({ name }) => name.normalize() === written) ? [...new Set([...found, ...mirrored])] : found;
  }
}

/** The same for an id and for what a spreadsheet makes of it as a number. */
export function plainId(id: string): string {
  const text = id.normalize("NFKC").toLowerCase().replace(/^[#']/, "");
  return (/^\d{1,3}([,. ]\d{3})+$/.test(text) ? text.replace(/\D/g, "") : text).replace(/^0+(?=\d+$)/, "");
}

/** In lower case and without accents. */
export function wordsOf(name: string): string[] {
  const plain = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036F]/g, "")
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
  return plain.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

/** The same for a name in any order. */
export function sortedWords(name: string): string {
  return wordsOf(name).sort().join(" ");
}

/** For a name: its words in sorted order, and run together from each word on, as in `janedoe` and `doejane`. */
export function spellingsOf(text: string, starts: number = MAX_NAME_WORDS): string[] {
  if (text.includes("@") || !/\p{L}/u.test(text)) return text === "" ? [] : [`#${plainId(text)}`];
  const words = wordsOf(text);
  const joined = words.slice(0, starts).map((_, start) => [...words.slice(start), ...words.slice(0, start)].join(""));
  return [...joined, sortedWords(text)];
}
