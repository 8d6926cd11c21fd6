import { InputError } from "../../base/problem.ts";
import { squash } from "../gradebook/exercises.ts";
import type { TableRecord } from "../gradebook/table.ts";
import { columnsFor, columnsLike, nameColumns } from "./headings.ts";
import { quoted } from "./quoted.ts";
import type { Person, Roster } from "./roster.ts";

export interface Sheet {
  file: string;
  line: number;
  headings: string[];
  records: TableRecord[];
}

/** What the columns of a roster mean, each by its place. */
export interface Layout {
  platform: Roster["platform"];
  /** The records that are people. */
  records: TableRecord[];
  /** The first that is filled gives a person's id, and the others their aliases. */
  ids: number[];
  names: number[];
  before: number[];
  after?: number[];
  assignments: { column: number; title: string; points?: number | undefined }[];
  /** What else the record says of the person, or says better. */
  details?: (record: TableRecord) => Partial<Person>;
}

export function layoutOf(sheet: Sheet): Layout {
  return canvas(sheet) ?? worksheet(sheet) ?? brightspace(sheet) ?? moodle(sheet) ?? plain(sheet);
}

const CANVAS_IDENTITY = /^(student|lastname|firstname|id|sisuserid|sisloginid|integrationid|rootaccount|section)$/;
const TEST_STUDENT = /^(test(student|cursist)|(student|cursist)test)$/;

function canvas({ file, line, headings, records }: Sheet): Layout | undefined {
  const [id] = columnsLike(headings, /^id$/);
  const names = nameColumns(headings);
  const isPoints = ({ fields }: TableRecord): boolean => fields.some((field) => squash(field) === "pointspossible");
  const possible = records.find(isPoints);
  const [sis, login] = [/^sisuserid$/, /^sisloginid$/].map((pattern) => columnsLike(headings, pattern)[0]);
  const titles = headings.map((heading) => /^(.*)\s\(\d+\)$/s.exec(heading.normalize("NFKC"))?.[1]);
  if (id === undefined || (!possible && login === undefined)) return undefined;
  if (!possible && titles.some(Boolean)) {
    const message = 'this export of Canvas lacks its row "Points Possible", so grades cannot be scaled';
    throw new InputError({ file, line, message, remedy: "Export the gradebook again." });
  }
  const isPolicy = ({ fields }: TableRecord): boolean =>
    [id, ...names].every((column) => !fields[column]) && fields.some((field) => /^(muted|manual posting)/i.test(field));
  const isTestStudent = ({ fields }: TableRecord): boolean =>
    !fields[sis ?? -1] && TEST_STUDENT.test(squash(names.map((column) => fields[column]).join("")));
  return {
    platform: "canvas",
    records: records.filter((record) => !isPoints(record) && !isPolicy(record) && !isTestStudent(record)),
    ids: [id, ...columnsLike(headings, /^(sisuserid|sisloginid|integrationid)$/)],
    names,
    before: columnsLike(headings, CANVAS_IDENTITY),
    assignments: titles.flatMap((title, column) => {
      const written = possible?.fields[column] ?? "";
      // Totals are "(read only)", and end in the name of a grading period, which may be a year.
      const isTotal = written.startsWith("(") || /(Current|Final|Override) (Score|Points|Grade)/.test(title ?? "");
      return title === undefined || isTotal ? [] : [{ column, title, points: pointsIn(written, file, possible?.line) }];
    }),
    details: ({ fields, line: at }) => ({ id: numberIn(fields[id], /^(\d+)(\.0+)?$/, "an ID of Canvas", file, at) }),
  };
}

function worksheet({ file, line, headings, records }: Sheet): Layout | undefined {
  const at = (pattern: RegExp): number => columnsLike(headings, pattern)[0] ?? -1;
  const id = at(/^(identifier|identificatie)$/);
  const isParticipant = /^(participant|deelnemer)\s*\d+$/i.test(records[0]?.fields[id] ?? "");
  const graded = at(/^(lastmodifiedgrade|laatstgewijzigd(beoordeling|cijfer))$/);
  if (id < 0 || (graded < 0 && !isParticipant)) return undefined;
  const grade = at(/^(grade|cijfer|beoordeling)$/);
  const maximum = at(/^(maximumgrade|maxim(aal|um)cijfer)$/);
  if (Math.min(grade, maximum, graded) < 0) {
    const message = 'this worksheet needs the columns "Grade", "Maximum grade" and "Last modified (grade)"';
    const remedy = "In Moodle, have the assignment graded in points, and download the worksheet again.";
    throw new InputError({ file, line, message, remedy });
  }
  const status = at(/^status$/);
  const submitted = at(/^(lastmodifiedsubmission|laatstgewijzigdinzending)$/);
  const extension = at(/^(extensionduedate|extratijdeinddatum)$/);
  const ids = [...new Set([id, ...columnsFor(headings, "id", "login", "email")])];
  const names = nameColumns(headings);
  // Comments and online text stay behind: an import would put back the comments of the day of the download.
  const changeable = at(/^(gradecanbechanged|hetcijferkangewijzigdworden)$/);
  const kept = [...ids, ...names, status, maximum, changeable, submitted, graded].sort((a, b) => a - b);
  const stated = records.find(({ fields }) => fields[maximum]);
  const points = pointsIn(stated?.fields[maximum] ?? "", file, stated?.line);
  return {
    platform: "moodle-worksheet",
    records,
    ids,
    names,
    before: kept.filter((column) => column >= 0 && column < grade),
    after: kept.filter((column) => column > grade),
    assignments: [{ column: grade, title: headings[grade] ?? "", points }],
    details: ({ fields, line: here }) => {
      const [state = "", time = "", own = ""] = [fields[status], fields[submitted], fields[extension]];
      const [, granted = own] = EXTENSION.exec(state) ?? [];
      return {
        id: numberIn(fields[id], /^\p{L}+\s*(\d+)$/u, 'an identifier such as "Participant 12"', file, here),
        ...(/\d/.test(time) && { submitted: time }),
        ...(/\d/.test(granted) && { extension: granted }),
        ...(/^(submitted|opdracht ingestuurd)/i.test(state) && { hasWork: true }),
        ...(/^(no|nee)$/i.test(fields[changeable] ?? "") && { isLocked: true }),
      };
    },
  };
}

/** Within the status, whose parts are joined by dashes. */
const EXTENSION = /(?:extension granted until|extra tijd gegeven tot):?\s*(.+?)\s*(?:\s-\s|\s-$|$)/iu;

function brightspace({ file, line, headings, records }: Sheet): Layout | undefined {
  const items = headings.map((heading) => /^(.*) Points Grade(?:\s*<(.*)>)?$/is.exec(heading));
  if (columnsLike(headings, /^(endoflineindicator|orgdefinedid)$/).length === 0 && !items.some(Boolean))
    return undefined;
  const keys = [/^orgdefinedid$/, /^username$/].flatMap((pattern) => columnsLike(headings, pattern));
  if (keys.length === 0) {
    const message = 'this export of Brightspace has neither "OrgDefinedId" nor "Username"';
    throw new InputError({ file, line, message, remedy: 'Export the grades again, with the key field "Both".' });
  }
  return {
    platform: "brightspace",
    records,
    ids: [...keys, ...columnsFor(headings, "email")],
    names: nameColumns(headings),
    before: keys,
    assignments: items.flatMap((item, column) => {
      const maximum = /Max\s*Points\s*:\s*([^\s>]+)/i.exec(item?.[2] ?? "")?.[1] ?? "";
      return item ? [{ column, title: item[1] ?? "", points: pointsIn(maximum, file, line) }] : [];
    }),
  };
}

/** An activity's column starts with its kind, as in `Assignment: Median (Real)`. */
const MOODLE_ITEM = /^(?:(?:Assignment|Opdracht):\s*)?(.*?)\s*\((?:Real|Echt|Reëel)\)$/is;
const MOODLE_TOTAL = /(^|\s)total$|totaal$|^totaal\s/i;

function moodle(sheet: Sheet): Layout | undefined {
  const { headings } = sheet;
  const exported = columnsLike(headings, /^(lastdownloadedfromthiscourse|laatste?(gedownload|download).*cursus)$/);
  const titles = headings.map((heading) => MOODLE_ITEM.exec(heading.normalize("NFKC"))?.[1]);
  if (exported.length === 0 && !titles.some(Boolean)) return undefined;
  return {
    ...plain(sheet),
    platform: "moodle",
    after: exported,
    assignments: titles.flatMap((title, column) => {
      const isActivity = headings[column]?.includes(":");
      return title === undefined || (!isActivity && MOODLE_TOTAL.test(title)) ? [] : [{ column, title }];
    }),
  };
}

function plain({ headings, records }: Sheet): Layout {
  const known = columnsFor(headings, "id", "login", "email");
  const ids = known.length > 0 ? known : columnsFor(headings, "number");
  const names = nameColumns(headings);
  return { platform: "plain", records, ids, names, before: [...ids, ...names].sort((a, b) => a - b), assignments: [] };
}

/** With a decimal point or comma. Undefined for none, and for 0, to which nothing can be scaled. */
function pointsIn(written: string, file: string, line = 1): number | undefined {
  if (written === "") return undefined;
  const [, whole, fraction = "0"] =
    /^(\d+|\d{1,3}(?:[.,\s]\d{3})+(?=[.,]))(?:[.,](\d\d?|\d{4,}))?$/.exec(written) ?? [];
  if (whole !== undefined) return Number(`${whole.replace(/\D/g, "")}.${fraction}`) || undefined;
  const remedy = "Write it as a plain number with at most two decimals, such as 1000 or 12.5.";
  throw new InputError({ file, line, message: `cannot tell how many points ${quoted(written)} is`, remedy });
}

function numberIn(written: string | undefined, pattern: RegExp, what: string, file: string, line: number): string {
  const number = pattern.exec(written ?? "")?.[1];
  if (number !== undefined) return number;
  const remedy = "Remove this row, or export the file again.";
  throw new InputError({ file, line, message: `${quoted(written ?? "")} is not ${what}`, remedy });
}
