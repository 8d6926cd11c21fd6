import type { Platform } from "../gradebook/rows.ts";

/** What the name of a file or folder at the top of a download says. */
export interface Label {
  platform: Platform;
  name: string;
  id: string;
  /** The student's own name for the file, where the label is a prefix on it. */
  file?: string | undefined;
  /** Tells one upload of a student from the next. */
  time?: string;
  serial?: number | undefined;
  late?: boolean;
}

const MOODLE = /^(.*?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?$/s;
const BRIGHTSPACE = /^(\d+)-\d+ - (.+?) - ([^-]*\d{4}[^-]*?|\d{4}-\d\d-\d\d[^-]*?)(?: - (.+))?$/s;
/** A short number before two longer ones ends the name, as in `team_1_103_902_a.js`. */
const CANVAS =
  /^([^\p{Lu}\s.]*?(?:_\d\d?(?=_[1-9]\d{2,}_[1-9]\d{2,}_))?)(_LATE|_late)?_([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$/su;
const CANVAS_ANONYMOUS = /^(LATE_)?anon_([A-Za-z\d]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/s;

export function readLabel(text: string, isFolder: boolean): Label | undefined {
  return readFullLabel(text) ?? (isFolder ? undefined : canvas(text));
}

/** Only the labels that no student would give to a file, which rules out those of Canvas. */
export function readFullLabel(text: string): Label | undefined {
  return moodle(text) ?? brightspace(text);
}

function moodle(text: string): Label | undefined {
  const [, name, id, file] = MOODLE.exec(text) ?? [];
  // The number belongs to a participant or to a team, so on its own it may not be unique.
  return id === undefined ? undefined : { platform: "moodle", name: name || id, id, file: file || undefined };
}

function brightspace(text: string): Label | undefined {
  const [, id, name = "", date = "", file] = BRIGHTSPACE.exec(text) ?? [];
  return id === undefined ? undefined : { platform: "brightspace", name, id, file, time: date };
}

function canvas(text: string): Label | undefined {
  const anonymous = CANVAS_ANONYMOUS.exec(text);
  const [, name, late, id, serial, file, page] = anonymous
    ? ["", `anon_${anonymous[2]}`, ...anonymous.slice(1)]
    : (CANVAS.exec(text) ?? []);
  if (id === undefined) return undefined;
  return {
    platform: "canvas",
    name: name || id,
    id,
    file: file ?? page,
    serial: serial ? Number(serial) : undefined,
    late: !!late,
  };
}

/** What GitHub classroom tools put before each user name, going by the name of the folder that they made. */
export function repositoryPrefix(download: string, names: string[]): string {
  const prefix = /^(.+?)[-_]submissions(?:_[\d_T]+)?(?:\.zip)?$/.exec(download)?.[1];
  return prefix !== undefined && names.some((name) => name.startsWith(`${prefix}-`)) ? `${prefix}-` : "";
}
