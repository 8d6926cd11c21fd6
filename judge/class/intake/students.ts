import type { Localised } from "../../base/language.ts";
import type { Exercise } from "../gradebook/exercises.ts";
import type { Identity, Platform } from "../gradebook/rows.ts";
import type { Entry } from "./entry.ts";
import type { Time } from "./times.ts";

export interface Student extends Identity {
  uploads: Upload[];
}

/** What a student handed in at one time. */
export interface Upload {
  /** Its place in the download. */
  source: string;
  /** With paths within the upload. */
  entries: Entry[];
  /** Set when the download says which exercise it is for. */
  exercise?: Exercise | undefined;
  time?: Time | undefined;
  /** The student's own, later deadline. */
  extension?: Time | undefined;
  /** Rises with the time of upload. */
  serial?: number | undefined;
  /** The upload is one file that stands for the student, so it counts whatever its name. */
  alone?: boolean;
  /** Set where the download tells only whether it was late. */
  late?: boolean | undefined;
}

/** The students of a download, as they are found. */
export class Intake {
  private readonly byKey = new Map<string, Student>();
  /** What belongs to nobody, each with the reason. */
  readonly leftOut: Localised[] = [];

  student(key: string, name: string, id: string, platform?: Platform): Student {
    const known = this.byKey.get(key) ?? { key, name: name.normalize(), id, uploads: [] };
    if (platform) known.downloaded ??= { platform, name, id };
    this.byKey.set(key, known);
    return known;
  }

  /** By name, in an order that does not depend on the download or the machine. */
  get students(): Student[] {
    const { compare } = new Intl.Collator("en", { numeric: true });
    return [...this.byKey.values()].sort((a, b) => compare(a.name, b.name) || (a.key < b.key ? -1 : 1));
  }
}
