import type { Glimpse, Moment } from "../model/footprint.ts";
import type { Replay, Variable } from "../model/result.ts";
import { namesInHead } from "../source/repairs/sites.ts";
import type { Instrumented, Numbered, Patch } from "./instrumented.ts";
import type { Lab } from "./lab.ts";
import { SURVEY_FUEL, type Check } from "./survey.ts";

const MAX_SITES = 700;
const FIRST_MOMENTS = 120;
const LAST_MOMENTS = 80;
const MAX_SHOWN = 12;
const MAX_AT_MARK = 6;

/** The variables of one failing step: at the last pass of each site, and along its start and its end. */
export class Recording {
  private constructor(
    private readonly code: Instrumented,
    private readonly last: Map<number, Moment>,
    private readonly along: Moment[],
  ) {}

  /** Empty if the step goes otherwise when it is watched. */
  static async of(lab: Lab, check: Check, patch: Patch, isWhole = false): Promise<Recording> {
    const { code } = lab;
    const passed = [...check.passed].slice(-MAX_SITES);
    const total = check.footprint.hits;
    const numbers = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, at) => from + at + 1);
    const start = Math.min(total, FIRST_MOMENTS);
    const along = isWhole ? [...numbers(0, start), ...numbers(Math.max(start, total - LAST_MOMENTS), total)] : [];
    const hits: Record<number, number[]> = { [check.endedIn]: [...along] };
    for (const [, { step, hit }] of passed) (hits[step] ??= []).push(hit);
    const classes = [...code.outlines.values()].flatMap((outline) => outline.classes);
    const tracing = {
      fuel: SURVEY_FUEL,
      patch: code.translate(patch, new Set(check.passed.keys())),
      record: { hits, classes },
    };
    const [found] = await lab.run([{ probe: check.trial.probe, steps: check.index + 1, tracing }]);
    const momentsOf = (step: number): Moment[] =>
      (step < 0 ? found?.loading : found?.steps[step])?.footprint.moments ?? [];
    const ended = check.endedIn < 0 ? found?.loading : found?.steps[check.index];
    if (ended?.print !== check.print || ended.footprint.hits !== total) return new Recording(code, new Map(), []);
    const last = passed.flatMap(([site, { step, hit }]) => {
      const moment = momentsOf(step).find((each) => each.hit === hit && each.site === site);
      return moment ? [[site, moment] as const] : [];
    });
    const wanted = new Set(along);
    return new Recording(
      code,
      new Map(last),
      momentsOf(check.endedIn).filter(({ hit }) => wanted.has(hit)),
    );
  }

  lastAt(site: Numbered | undefined): Map<string, Glimpse> {
    return this.named(site && this.last.get(site.id));
  }

  /** Those that its code mentions first. For the head of a loop, those of its last round. */
  valuesAt(site: Numbered): Variable[] {
    const inRound = this.lastAt(this.code.sites.find(({ node, isRound }) => isRound && node === site.node));
    const written = namesInHead(site.node);
    const values = [...(inRound.size > 0 ? inRound : this.lastAt(site))];
    return this.shown(values.sort(([a], [b]) => Number(written.has(b)) - Number(written.has(a)))).slice(0, MAX_AT_MARK);
  }

  moments(): Replay["moments"] {
    return this.along.flatMap((moment, index) => {
      const site = this.code.sites[moment.site];
      if (!site) return [];
      const { file, line } = this.code.placeOf(site.file, (site.covers[0] ?? site.node).start);
      const leftOut = moment.hit - (this.along[index - 1]?.hit ?? 0) - 1;
      return [{ file, line, values: this.shown(this.named(moment)), leftOut: leftOut || undefined }];
    });
  }

  /** What the clock gave would make two reports of one submission differ, so such a program gets no values. */
  private shown(values: Iterable<[string, Glimpse]>): Variable[] {
    if (this.code.program.effects.includes("clock")) return [];
    return [...values]
      .flatMap(([name, { text, sort }]): Variable[] => (sort === "function" ? [] : [[name, text]]))
      .slice(0, MAX_SHOWN);
  }

  private named(moment: Moment | undefined): Map<string, Glimpse> {
    const site = moment && this.code.sites[moment.site];
    const names = site ? this.code.variablesOf(site) : [];
    return new Map(names.flatMap((name, index) => (moment?.values[index] ? [[name, moment.values[index]]] : [])));
  }
}
