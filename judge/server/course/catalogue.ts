import { existsSync, realpathSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { findExercises } from "../../authoring/course.ts";
import { readSchedule, seriesOf, soleSchedule, type Schedule } from "../../authoring/schedule.ts";
import { judgeIdentity } from "../../base/cache.ts";
import { InputError, messageOf } from "../../base/problem.ts";
import type { Exercise } from "../../class/gradebook/exercises.ts";
import type { IsolationChoice } from "../../run/sandboxes.ts";
import { folderOf, readDescription, type Description } from "../../spec/description.ts";
import type { Database } from "../data/database.ts";
import { stateOf } from "./folder-state.ts";
import { readVersion, tryVersion, type Version } from "./version.ts";

const LOOK_MS = 1000;
/** An editor or `git pull` writes in several steps. */
const SETTLE_MS = 150;

/** An exercise as the site has it now. */
export interface Offer extends Exercise, Pick<Version, "version" | "starters" | "given"> {
  description: Description;
}

/** A file of the course that cannot be used as it is. */
export interface Breakage {
  path: string;
  message: string;
  /** Whether its last good version stands in. */
  isCovered: boolean;
}

export interface CatalogueOptions {
  root: string;
  data: string;
  seed: number;
  isolation: IsolationChoice;
  log: (line: string) => void;
}

/** The course's exercises and schedule. It follows their files, and never takes a broken one over a good one. */
export class Catalogue {
  /** In the order of the series. */
  exercises: Offer[] = [];
  schedule: Schedule;
  breakages: Breakage[] = [];
  private readonly good = new Map<string, Version>();
  /** Why each version that was tried is unusable, so that a change elsewhere does not try it again. */
  private readonly refused = new Map<string, InputError>();
  private state = "";

  private constructor(
    private readonly options: CatalogueOptions,
    private readonly database: Database,
  ) {
    this.schedule = { timezone: "UTC", series: [] };
  }

  /** Throws if course.yaml is broken: without it, unopened exercises would show. */
  static async open(options: CatalogueOptions, database: Database): Promise<Catalogue> {
    const catalogue = new Catalogue(options, database);
    catalogue.schedule = readSchedule(soleSchedule(options.root, findExercises(options.root)));
    catalogue.state = await catalogue.look();
    await catalogue.reload(true);
    if (catalogue.exercises.length > 0) return catalogue;
    throw new InputError({ file: options.root, message: "no exercise here can be used" });
  }

  /** Of the course's folder. */
  get name(): string {
    return basename(resolve(this.options.root));
  }

  byId(id: string): Offer | undefined {
    return this.exercises.find((exercise) => exercise.id === id);
  }

  /** By its path, or by the name of its folder if no other has that. */
  byName(name: string, among: Offer[] = this.exercises): Offer | undefined {
    const wanted = name.normalize();
    const [found, other] = among.filter(({ id }) => basename(id).normalize() === wanted);
    return among.find(({ id }) => id.normalize() === wanted) ?? (other ? undefined : found);
  }

  /** Once there are series, an exercise in none of them is a draft that only staff see. */
  isListed({ series }: Offer): boolean {
    return series !== undefined || this.schedule.series.length === 0;
  }

  /** Goes on until the process ends. `onChange` gets the exercises that are new or grade differently. */
  async follow(onChange: (ids: string[]) => void): Promise<never> {
    for (let seen = this.state; ;) {
      await sleep(seen === this.state ? LOOK_MS : SETTLE_MS, undefined, { ref: false });
      const [earlier, now] = [seen, await this.look()];
      seen = now;
      if (now === this.state || now !== earlier) continue;
      try {
        onChange(await this.reload(false));
        this.state = now;
      } catch (error) {
        this.options.log(`error: the course's changes could not be read, which is tried again: ${messageOf(error)}`);
        await sleep(10 * LOOK_MS, undefined, { ref: false });
      }
    }
  }

  private look(): Promise<string> {
    const { root, data } = this.options;
    const others = this.schedule.file === undefined ? [] : [this.schedule.file];
    return stateOf(resolve(folderOf(root)), others, (path) => path === resolve(data));
  }

  private async reload(isFirst: boolean): Promise<string[]> {
    const { root, log } = this.options;
    const breakages: Breakage[] = [];
    const attempt = async <Result>(
      path: string,
      fallback: Result | undefined,
      work: () => Result | Promise<Result>,
    ): Promise<Result | undefined> => {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        breakages.push({ path, message: error.message, isCovered: fallback !== undefined });
        return fallback;
      }
    };
    const remaining = this.exercises.map(({ path }) => path).filter(existsSync);
    const found = isFirst ? findExercises(root) : ((await attempt(root, remaining, () => findExercises(root))) ?? []);
    const loaded: [Version, Description][] = [];
    for (const path of new Set([...found, ...remaining])) {
      const version = await attempt(path, this.lastGood(path), () => this.load(path, isFirst));
      const shown = this.exercises.find((exercise) => exercise.path === path)?.description;
      const description = version && (await attempt(path, shown, () => readDescription(path)));
      if (version) loaded.push([version, description ?? { files: {}, text: "" }]);
      await setImmediate();
    }
    const schedule = (await attempt(this.schedule.file ?? root, this.schedule, () =>
      this.readSchedule(found),
    )) as Schedule;
    const offers = loaded.map(([version, description]) => offerOf(version, description, schedule));
    const changed = offers.filter(({ id, version }) => this.byId(id)?.version !== version).map(({ id }) => id);
    for (const { message, isCovered } of breakages.filter(
      (each) => !this.breakages.some((old) => old.message === each.message),
    ))
      log(
        `warning: ${message}\n  ${isCovered ? "The last good version stays in use." : "It is left out until this is mended."}`,
      );
    if (!isFirst) for (const id of changed) log(`${id} has changed, and is in use`);
    this.schedule = schedule;
    this.exercises = inOrder(offers, schedule);
    this.breakages = breakages;
    return changed;
  }

  private readSchedule(exercises: string[]): Schedule {
    const schedule = readSchedule(soleSchedule(this.options.root, exercises));
    if (schedule.series.length > 0 || this.schedule.series.length === 0) return schedule;
    const message = "all series are gone, which would open every exercise";
    throw new InputError({ file: this.schedule.file, message, remedy: "If that is meant, restart the server." });
  }

  /** The first version of an exercise is taken on trust, as `assay grade` takes it, so that the site starts at once. */
  private async load(path: string, isFirst: boolean): Promise<Version> {
    const { root, seed, isolation } = this.options;
    const version = await readVersion(path, root);
    const earlier = this.lastGood(path);
    if (version.version !== earlier?.version && (earlier || !isFirst)) {
      const refusal = this.refused.get(version.version);
      if (refusal) throw refusal;
      await tryVersion(version, seed, isolation).catch((error: unknown) => {
        if (error instanceof InputError) this.refused.set(version.version, error);
        throw error;
      });
    }
    if (JSON.stringify(version) !== JSON.stringify(earlier))
      this.database.keepSetting(this.settingOf(path), { judge: judgeIdentity(), version });
    this.good.set(path, version);
    return version;
  }

  /** A plan can only be read by the build that made it. */
  private lastGood(path: string): Version | undefined {
    if (this.good.has(path)) return this.good.get(path);
    const kept = this.database.setting<{ judge: string; version: Version }>(this.settingOf(path));
    return kept?.judge === judgeIdentity() ? { ...kept.version, path } : undefined;
  }

  private settingOf(path: string): string {
    return `version of ${relative(this.options.root, path)}`;
  }
}

function offerOf({ plans, ...version }: Version, description: Description, schedule: Schedule): Offer {
  const byLanguage = plans && new Map(plans.map(([language, plan]) => [language, Promise.resolve(plan)]));
  return { ...version, ...(byLanguage && { byLanguage }), description, series: seriesOf(schedule, version.path) };
}

function inOrder(offers: Offer[], { series }: Schedule): Offer[] {
  const folders = series.flatMap((each) => each.folders);
  const places = new Map(
    offers.map((offer) => [offer, offer.series ? folders.indexOf(realpathSync(folderOf(offer.path))) : folders.length]),
  );
  return offers.toSorted((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0));
}
