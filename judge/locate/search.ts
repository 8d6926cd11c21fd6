import { groupBy } from "../base/group-by.ts";
import type { Lead } from "../items/running/lead.ts";
import { Inquiry, isNamed, withRepair, type Candidate, type Finding, type Ground } from "./inquiry.ts";
import type { Lab } from "./lab.ts";
import { survey, type Check, type Trial } from "./survey.ts";

/** Why a lead fails. */
export interface Blame {
  candidate: Candidate;
  /** `repair`: it mends all that it should. `partial`: it mends most. `look`: it is a sure mistake, and mends too little. */
  basis: "repair" | "partial" | "look";
  /** It only helps on top of another repair. */
  isTogether?: boolean;
  /** It mends one step and no more. */
  isSingle?: boolean;
}

/** Every failing function gets the likely edits before any gets the unlikely ones. */
const RANKS = [2.75, 3.75, Infinity];
/** With the first survey, unless that leaves less than a third. */
const MAX_WORK = 450_000;
const MAX_REPAIRS = 12;
/** A witness that takes more hits is only chosen if there is no other. */
const LIGHT_HITS = 2000;

/** Repairs a program one fault at a time, and tells for each lead which repair mended it. */
export class Search {
  readonly blames = new Map<Lead, Blame>();
  private readonly ground: Ground;
  private readonly inquiries = new Map<string, Inquiry>();
  private readonly accepted: Candidate[] = [];

  /** The trials have been surveyed. The leads come in the order in which a student reads them. */
  constructor(
    lab: Lab,
    trials: readonly Trial[],
    private readonly leads: readonly Lead[],
    words: Ground["words"],
  ) {
    this.ground = { lab, trials, base: {}, words };
  }

  /** `onDoubt` is called when the likely edits have left a failure unexplained. */
  async run(onDoubt: () => void): Promise<void> {
    const maxWork = Math.max(MAX_WORK, this.ground.lab.work + MAX_WORK / 3);
    for (let round = 0; round < RANKS.length && this.accepted.length < MAX_REPAIRS; round++) {
      const found = await this.firstRepair(RANKS[round] ?? 0, maxWork);
      if (found) await this.accept(found);
      else if (round === 0 && this.openGroups().size > 0) onDoubt();
      if (found) round = -1;
    }
    for (const inquiry of this.inquiries.values()) this.settle(inquiry);
  }

  private async firstRepair(maxRank: number, maxWork: number): Promise<Finding | undefined> {
    const { lab } = this.ground;
    for (const [key, checks] of this.openGroups()) {
      let inquiry = this.inquiries.get(key);
      if (!inquiry && (lab.work >= maxWork || lab.budget.isSpent)) return undefined;
      const witness = checks.find(({ footprint }) => footprint.hits <= LIGHT_HITS) ?? (checks[0] as Check);
      const group = this.ground.trials.flatMap((trial) =>
        trial.checks.filter((check) => !check.passes && keyOf(check) === key),
      );
      this.inquiries.set(key, (inquiry ??= await Inquiry.open({ ...this.ground }, witness, group)));
      while (await inquiry.advance(maxRank, maxWork)) {
        const best = bestOf(inquiry.findings);
        if (best && (best.left === 0 || best.candidate.mistake?.isSure)) return best;
      }
    }
    return undefined;
  }

  /** The checks of the leads that are not explained yet, by tab and by what they call. */
  private openGroups(): Map<string, Check[]> {
    const checks = this.leads.flatMap((lead) =>
      this.blames.has(lead) ? [] : (checkOf(this.ground.trials, lead) ?? []),
    );
    return groupBy(
      checks.filter(({ passes, passed }) => !passes && passed.size > 0),
      keyOf,
    );
  }

  private async accept(finding: Finding): Promise<void> {
    const { candidate } = finding;
    const { ground } = this;
    this.blame(finding);
    this.accepted.push(candidate);
    ground.base = withRepair(ground.base, candidate);
    const touched = ground.trials.filter(
      ({ sites, checks }) => sites.has(candidate.site.id) || checks.some((check) => finding.fixed.has(check)),
    );
    if (this.openGroups().size > 0) await survey(ground.lab, touched, ground.base, this.leads.filter(hangs));
    for (const [key, { witness }] of this.inquiries) if (touched.includes(witness.trial)) this.inquiries.delete(key);
  }

  private blame({ candidate, fixed, left }: Finding): void {
    for (const lead of this.leads) {
      const check = checkOf(this.ground.trials, lead);
      if (!check || !fixed.has(check) || this.blames.has(lead)) continue;
      const isTogether = this.accepted.some(({ site }) => check.passed.has(site.id));
      this.blames.set(lead, {
        candidate,
        basis: left === 0 || candidate.mistake?.isSure ? "repair" : "partial",
        isTogether,
        isSingle: fixed.size === 1,
      });
    }
  }

  /** What is left when no repair mends all. */
  private settle({ findings, suspects, group }: Inquiry): void {
    const [suspect] = suspects.filter(({ edits }) => edits.length > 0);
    const partial = bestOf(findings);
    const isCredible =
      partial && partial.fixed.size > 1 && (isNamed(partial.candidate) || partial.fixed.size >= partial.left);
    if (isCredible && !suspect) return this.blame(partial);
    for (const lead of this.leads) {
      const check = checkOf(this.ground.trials, lead);
      const candidate =
        suspect ?? suspects.find(({ site }) => check?.passed.get(site.id)?.hit === check?.footprint.hits);
      if (candidate && check && group.includes(check) && check.passed.has(candidate.site.id) && !this.blames.has(lead))
        this.blames.set(lead, { candidate, basis: "look" });
    }
  }
}

export function checkOf(trials: readonly Trial[], { probe, index }: Lead): Check | undefined {
  return trials.find((trial) => trial.probe === probe)?.checks.find((check) => check.index === index);
}

export function hangs({ ending }: Lead): boolean {
  return ending?.kind === "stopped" && ["time", "memory", "output"].includes(ending.cause);
}

function keyOf({ trial: { probe, tab }, index, endedIn }: Check): string {
  const code = probe.job.calls.slice(0, probe.job.asProgram ? index : index + 1).findLast((call) => call.code)?.code;
  return endedIn < 0 ? "loading" : `${tab} ${code?.subject}`;
}

/** The one that mends most, and of those the likeliest. */
function bestOf(findings: readonly Finding[]): Finding | undefined {
  return findings.toSorted((a, b) => b.fixed.size - a.fixed.size || a.candidate.rank - b.candidate.rank)[0];
}
