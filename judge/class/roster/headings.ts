import { squash } from "../gradebook/exercises.ts";

/** After `squash`, in English and in Dutch. Within a meaning, the earlier pattern is the better column. */
const HEADINGS = {
  id: [
    /^id$/,
    /^(stud(ent|enten)?|leerling(en)?|cursist)(id|number|nummer|nr|no|num|code)$/,
    /^(idnumber|idnummer|orgdefinedid|stamnummer|stamboeknummer|matriculationnumber)$/,
    /^(userid|gebruikersid|sisuserid|sisid|identifier|identificatie)$/,
  ],
  /** Which may just as well count the rows. */
  number: [/^(number|nummer|nr|no)$/],
  login: [/^(username|gebruikersnaam|user|login|loginid|sisloginid|netid|github|githubusername)$/],
  email: [/^(student)?e?mail(address|adres)?$/],
  name: [/^(name|naam|fullname|volledigenaam|student(en)?(name|naam)|naamstudent)$/, /^(student|leerling|cursist)$/],
  first: [/^(firstnames?|givennames?|forenames?|first|voornaam|voornamen)$/, /^roepnaam$/],
  infix: [/^(tussenvoegsels?|voorvoegsels?)$/],
  last: [/^(lastname|surname|familyname|last|achternaam|familienaam)$/],
};

export type Meaning = keyof typeof HEADINGS;

/** The places of the columns that have any of these meanings, the best first. */
export function columnsFor(headings: string[], ...meanings: Meaning[]): number[] {
  return meanings.flatMap((meaning) => HEADINGS[meaning].flatMap((pattern) => columnsLike(headings, pattern)));
}

export function columnsLike(headings: string[], pattern: RegExp): number[] {
  return headings.flatMap((heading, column) => (pattern.test(squash(heading)) ? [column] : []));
}

/** The columns that make up a name, in the order in which it is said. */
export function nameColumns(headings: string[]): number[] {
  const [name, first, infix, last] = (["name", "first", "infix", "last"] as const).map(
    (meaning) => columnsFor(headings, meaning)[0],
  );
  // Beside "Voornaam", "Naam" is the family name.
  const isFamilyName = first !== undefined && /^(name|naam)$/.test(squash(headings[name ?? -1] ?? ""));
  const family = last ?? (isFamilyName ? name : undefined);
  const isSplit = first !== undefined && family !== undefined;
  const parts = isSplit ? [first, infix, family] : name === undefined ? [first, infix, last] : [name];
  return parts.filter((column) => column !== undefined);
}
