import { InputError } from "../../base/problem.ts";
import { writeAtomically } from "../../base/write.ts";
import { spreadsheet } from "../../class/gradebook/csv.ts";
import type { Row } from "../../class/gradebook/rows.ts";
import { readTable } from "../../class/gradebook/table.ts";
import { distinctNames } from "../../class/similarity/names.ts";
import { bytesOf, isFile } from "../../spec/disk.ts";
import { LINK_PATH } from "../contract/api.ts";
import type { User } from "../data/users.ts";
import { linkWith, type Site } from "./site.ts";

const HEADINGS = ["student", "link"];

export interface PersonalLink {
  student: string;
  /** Empty where staff revoked it. */
  link: string;
}

export function linksCsv(links: PersonalLink[]): string {
  return spreadsheet([HEADINGS, ...links.map(({ student, link }) => [student, link])]);
}

/** Names, with the id for namesakes. */
export function labelsOf(students: User[]): (user: User) => string {
  const rowOf = ({ name, login }: User): Row => ({ key: login, name, id: login, cells: [] });
  const label = distinctNames(students.map(rowOf));
  return (user) => label(rowOf(user));
}

/** For those on the roster who never had one. */
export function firstLinks(site: Site): PersonalLink[] {
  const { users, database } = site;
  const [students, served] = [enrolled(site), users.withLinks()];
  const label = labelsOf(students);
  const needy = students.filter(({ id, revoked }) => !revoked && !served.has(id));
  return database.atomically(() =>
    needy.map((user) => ({ student: label(user), link: linkWith(site, users.issue(user)) })),
  );
}

/** A link for everybody on the roster. Those that the file has already stay, since nothing else can tell them again. */
export function writeLinks(site: Site, file: string): number {
  const { users, database } = site;
  const students = enrolled(site);
  const label = labelsOf(students);
  const kept = new Map(tokensIn(file).map((token) => [users.ownerOf(token)?.id, token]));
  database.atomically(() => {
    const links = students.map((user) => ({
      student: label(user),
      link: user.revoked ? "" : linkWith(site, kept.get(user.id) ?? users.issue(user)),
    }));
    writeAtomically(file, linksCsv(links), { isPrivate: true });
  });
  return students.length;
}

function enrolled({ users }: Site): User[] {
  return users.students().filter(({ person }) => person !== null);
}

function tokensIn(file: string): string[] {
  const [top, ...records] = isFile(file) ? readTable(bytesOf(file), file) : [];
  if (top && top.fields.join() !== HEADINGS.join())
    throw new InputError({
      file,
      message: "this file would be replaced, and it is no list of links",
      remedy: "Give another name to --links.",
    });
  return records.flatMap(({ fields }) => fields[1]?.split(LINK_PATH)[1] ?? []);
}
