import type { AnyNode } from "acorn";
import type { Glimpse } from "../model/footprint.ts";
import { overlap, propose, type Proposal } from "../source/repairs/propose.ts";
import type { Clues } from "../source/repairs/spot.ts";
import type { Numbered, Patch } from "./instrumented.ts";
import type { Lab, Readings } from "./lab.ts";
import { Recording } from "./record.ts";
import { suspicion, upTo, type Check, type Trial } from "./survey.ts";

export interface Candidate extends Proposal {
  file: string;
  site: Numbered;
  /** Its cost, and more for a site that the failures do not point to. */
  rank: number;
}

/** A candidate that mends the witness and breaks nothing. */
export interface Finding {
  candidate: Candidate;
  fixed: Set<Check>;
  /** Failures that it should have mended too, if it were the whole fault. */
  left: number;
}

export interface Ground {
  lab: Lab;
  trials: readonly Trial[];
  /** The repairs that were accepted before. */
  base: Patch;
  words: Pick<Clues, "strings" | "names">;
}

const MAX_NODES = 2000;
const AT_ONCE = 48;
/** What it adds to a rank that a site is no more than any other to blame, and that it only ran before the step. */
const UNSUSPECTED = 2;
const RAN_EARLIER = 0.75;

/** Looks for a repair of one failing check, the witness, which stands for those of its `group`. */
export class Inquiry {
  readonly findings: Finding[] = [];
  /** Sure mistakes whose repair does not mend the witness, but does change it; and those without a repair. */
  readonly suspects: Candidate[] = [];
  private next = 0;

  private constructor(
    private readonly ground: Ground,
    readonly witness: Check,
    readonly group: readonly Check[],
    private readonly candidates: Candidate[],
  ) {}

  static async open(ground: Ground, witness: Check, group: readonly Check[]): Promise<Inquiry> {
    const { lab, trials, base, words } = ground;
    const recording = await Recording.of(lab, witness, base);
    const blame = suspicion(
      group,
      trials.flatMap(({ checks }) => checks.filter(({ passes }) => passes)),
    );
    const most = Math.max(...[...witness.passed.keys()].map(blame));
    const doubt = ({ id }: Numbered): number =>
      UNSUSPECTED * (1 - blame(id) / most) + (witness.passed.get(id)?.step === witness.endedIn ? 0 : RAN_EARLIER);
    const candidates = [...lab.code.outlines].flatMap(([file, outline]) => {
      const siteOf = (node: AnyNode): Numbered => lab.code.siteOf(file, node) as Numbered;
      const ran = outline.nodes.filter((node) => witness.passed.has(siteOf(node)?.id));
      const nodes =
        ran.length > MAX_NODES ? ran.sort((a, b) => doubt(siteOf(a)) - doubt(siteOf(b))).slice(0, MAX_NODES) : ran;
      const known = new Map<Numbered, Map<string, Glimpse>>();
      const variablesAt = (node: AnyNode): Map<string, Glimpse> => {
        const site = siteOf(node);
        return known.get(site) ?? (known.set(site, recording.lastAt(site)).get(site) as Map<string, Glimpse>);
      };
      return propose(outline, nodes, { ...words, variablesAt, failed: failureOf(witness) })
        .filter(({ edits }) => !base[file] || !overlap([...base[file], ...edits]))
        .map((proposal): Candidate => {
          const site = siteOf(proposal.node);
          return { ...proposal, file, site, rank: proposal.cost + doubt(site) * (isNamed(proposal) ? 0.25 : 1) };
        });
    });
    return new Inquiry(
      ground,
      witness,
      group,
      candidates.sort((a, b) => a.rank - b.rank),
    );
  }

  /** Tries the next few candidates up to this rank, with no more than this work. False if there are none to try. */
  async advance(maxRank: number, maxWork: number): Promise<boolean> {
    const { lab } = this.ground;
    const { witness } = this;
    const each = (witness.trial.work * (witness.index + 1)) / witness.trial.checks.length;
    const room = Math.min(AT_ONCE, Math.floor((maxWork - lab.work) / each));
    const waiting = this.candidates
      .slice(this.next, this.next + Math.max(0, room))
      .filter(({ rank }) => rank <= maxRank);
    const firstUnnamed = waiting.findIndex((candidate) => !isNamed(candidate));
    const tried = firstUnnamed > 0 && this.next === 0 ? waiting.slice(0, firstUnnamed) : waiting;
    if (tried.length === 0 || lab.budget.isSpent) return false;
    this.next += tried.length;
    const patches = new Map(
      tried.map((candidate) => [candidate, lab.code.translate(withRepair(this.ground.base, candidate))]),
    );
    const found = await lab.run([...patches].map(([candidate, patch]) => upTo(witness, patch, isNamed(candidate))));
    const hopeful = tried.filter((candidate, index) => {
      const { loading, steps } = found[index] as Readings;
      const reading = loading?.passes === false ? loading : steps[witness.index];
      const isChanged = reading && reading.print !== witness.print;
      if (candidate.mistake?.isSure && (isChanged || candidate.edits.length === 0)) this.suspects.push(candidate);
      return steps[witness.index]?.passes;
    });
    await this.confirm(hopeful, patches, maxWork);
    return true;
  }

  /** Holds candidates to every trial that can notice them, the likeliest to object first. */
  private async confirm(hopeful: Candidate[], patches: Map<Candidate, Patch>, maxWork: number): Promise<void> {
    const { lab, trials } = this.ground;
    const { tab } = this.witness.trial;
    const ordered = trials
      .filter(({ checks }) => checks.length > 0)
      .toSorted((a, b) => Number(b.tab === tab) - Number(a.tab === tab) || a.work - b.work);
    const alive = new Map(hopeful.map((candidate) => [candidate, new Set<Check>()]));
    for (let from = 0; from < ordered.length && alive.size > 0; from = 2 * from + 1) {
      const pairs = [...alive.keys()].flatMap((candidate) =>
        ordered
          .slice(from, 2 * from + 1)
          .filter(({ sites }) => isNamed(candidate) || sites.has(candidate.site.id))
          .map((trial) => ({ candidate, trial })),
      );
      // The likeliest goes on to the end, and the others as far as there is room.
      let work = lab.work;
      const [first] = alive.keys();
      for (const { candidate, trial } of pairs)
        if ((work += trial.work) > maxWork && candidate !== first) alive.delete(candidate);
      const kept = pairs.filter(({ candidate }) => alive.has(candidate));
      const found = await lab.run(
        kept.map(({ candidate, trial }) => upTo(trial.checks.at(-1) as Check, patches.get(candidate) ?? {}, true)),
      );
      for (const [index, { candidate, trial }] of kept.entries()) {
        const steps = found[index]?.steps ?? [];
        for (const check of trial.checks) {
          const passes = steps[check.index]?.passes ?? false;
          // Right code may need more hits than there are, and then nothing is known of this step or the next.
          if (!check.passes && steps[check.index]?.footprint.isSpent) break;
          if (check.passes && !passes) alive.delete(candidate);
          if (!check.passes && passes) alive.get(candidate)?.add(check);
        }
      }
    }
    const failing = ordered.flatMap((trial) => (trial.tab === tab ? trial.checks.filter(({ passes }) => !passes) : []));
    // Any edit that avoids its exception mends a step that only sets something up.
    const isSetUp = Object.keys(this.witness.trial.probe.standards[this.witness.index]?.expected ?? {}).length === 0;
    for (const [candidate, fixed] of lab.budget.isSpent ? [] : alive) {
      const due = failing.filter(
        (check) =>
          this.group.includes(check) ||
          check.passed.get(candidate.site.id)?.step === check.endedIn ||
          (isSetUp && check.trial === this.witness.trial),
      );
      if (fixed.has(this.witness))
        this.findings.push({ candidate, fixed, left: due.filter((check) => !fixed.has(check)).length });
    }
  }
}

function failureOf({ trial, index, endedIn }: Check): Clues["failed"] {
  const { isProgram, expected } = trial.probe.standards[index] ?? {};
  if (endedIn < 0) return "loading";
  return isProgram || expected?.stdout ? "printing" : expected?.stdout === "" ? "silence" : "call";
}

/** A mistake with a name, as against an edit that is merely likely. */
export function isNamed({ mistake, cost }: Proposal): boolean {
  return mistake !== undefined && cost < 1.5;
}

export function withRepair(base: Patch, { file, edits }: Candidate): Patch {
  return { ...base, [file]: [...(base[file] ?? []), ...edits] };
}
