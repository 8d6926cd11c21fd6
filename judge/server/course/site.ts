import type { Language } from "../../base/language.ts";
import type { Graders, Task } from "../../class/gradebook/task.ts";
import { LINK_PATH } from "../contract/api.ts";
import type { Records } from "../data/records.ts";
import type { User } from "../data/users.ts";
import type { Catalogue, Offer } from "./catalogue.ts";
import { decisionOn } from "./decision.ts";
import { Dossier } from "./dossier.ts";
import type { Turns } from "./turns.ts";

/** The parts of one running course. */
export interface Site extends Records {
  catalogue: Catalogue;
  turns: Turns;
  graders: Pick<Graders, "weakness">;
  settings: Pick<Task, "seed" | "isolation"> & { language: Language };
  /** What links start with. Known once the site listens. */
  origin: string;
  log: (line: string) => void;
}

/** Staff are held to no deadline and no number of attempts. */
export function dossierOf({ submissions, decisions, catalogue }: Site, user: User, exercise: Offer): Dossier {
  return new Dossier(
    user.kind === "staff" ? { ...exercise, series: undefined } : exercise,
    submissions.ofUser(user.id, exercise.id),
    decisionOn(catalogue, decisions.of(user.id), exercise),
    catalogue.schedule.timezone,
  );
}

export function isOpenTo({ catalogue }: Site, user: User, exercise: Offer, now = Date.now()): boolean {
  return user.kind === "staff" || (catalogue.isListed(exercise) && (exercise.series?.opens ?? now) <= now);
}

export function linkWith({ origin }: Site, token: string): string {
  return origin + LINK_PATH + token;
}

/** Hands what the database has waiting to the lanes. */
export function resume({ turns, submissions }: Site): void {
  turns.add([...submissions.waiting(), ...submissions.awaitingRegrade()]);
}
