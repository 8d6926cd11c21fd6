import { overflowsStack } from "../compare/exception.ts";
import type { Lead } from "../items/running/lead.ts";
import type { Words } from "../messages/causes.ts";
import type { Cause, Replay, StepResult } from "../model/result.ts";
import { describeBlame } from "./describe.ts";
import { isNamed } from "./inquiry.ts";
import type { Numbered } from "./instrumented.ts";
import type { Lab } from "./lab.ts";
import { objectionAt, type Objection } from "./objections.ts";
import { endlessLoop, isUnwritten, thrownFrom } from "./origin.ts";
import { Recording } from "./record.ts";
import { checkOf, hangs, Search, type Blame } from "./search.ts";
import { survey, type Check, type Trial } from "./survey.ts";
import { wordsIn } from "./words.ts";

export interface Failure {
  step: StepResult;
  /** Of its item. */
  steps: StepResult[];
  lead: Lead;
}

export interface Located {
  causes: Map<StepResult, Cause>;
  /** The steps whose cause is a mistake with a name. */
  named: Set<StepResult>;
  replay?: Replay | undefined;
}

interface Found {
  cause: Cause;
  site: Numbered | undefined;
}

const MAX_RECORDED = 5;

/** Weighs the evidence on each failure: a repair, a known mistake, an exception, an endless loop, a tool's objection. */
export class Locator {
  private readonly loops = new Map<number, Numbered | undefined>();

  /** `object` starts the tools, once. */
  constructor(
    private readonly lab: Lab,
    private readonly sources: Record<string, string>,
    private readonly words: Words,
    private readonly object: () => Promise<Objection[]>,
  ) {}

  /** The failures come in the order in which a student reads them. */
  async run(all: readonly Failure[], trials: readonly Trial[]): Promise<Located> {
    const { lab } = this;
    const tried = new Set(trials.map(({ probe }) => probe));
    const leads = all.flatMap(({ lead }) => (tried.has(lead.probe) ? [lead] : []));
    await survey(lab, trials, {}, leads.filter(hangs));
    // The search surveys again after each repair, and what is shown must be of the code as it was handed in.
    const failures = all.flatMap((failure) => {
      const check = tried.has(failure.lead.probe) ? checkOf(trials, failure.lead) : undefined;
      return check && !check.passes ? [{ ...failure, check }] : [];
    });
    const open = failures.filter(({ check }) => !isUnwritten(lab.code, check));
    const search = new Search(
      lab,
      trials,
      open.map(({ lead }) => lead),
      wordsIn(open.slice(0, MAX_RECORDED)),
    );
    await search.run(() => void this.object());

    const located: Located = { causes: new Map(), named: new Set() };
    const recorded = new Set<Numbered | undefined>();
    for (const [index, { step, lead, check }] of failures.entries()) {
      const blame = credible(search.blames.get(lead), lead);
      const found = blame
        ? { cause: describeBlame(lab.code, blame, this.sources, this.words), site: blame.candidate.site }
        : await this.withoutRepair(step, lead, check);
      if (blame && isNamed(blame.candidate)) located.named.add(step);
      const isNew = found && recorded.size < MAX_RECORDED && recorded.size < recorded.add(found.site).size;
      const recording = isNew || index === 0 ? await Recording.of(lab, check, {}, index === 0) : undefined;
      const moments = index === 0 ? recording?.moments() : undefined;
      if (moments?.length) located.replay = { call: step.call, moments };
      if (found) located.causes.set(step, { ...found.cause, values: found.site && recording?.valuesAt(found.site) });
    }
    return located;
  }

  private async withoutRepair(step: StepResult, lead: Lead, check: Check): Promise<Found | undefined> {
    const { lab, words } = this;
    const { code } = lab;
    if (hangs(lead)) return this.loopIn(check);
    const cause = thrownFrom(step, lead, words) ?? objectionAt(code, await this.object(), check, words);
    const isOnItsLine = ({ id, file, node }: Numbered): boolean =>
      check.passed.has(id) && file === cause?.file && code.placeOf(file, node.start).line === cause.line;
    return cause && { cause, site: code.sites.findLast(isOnItsLine) };
  }

  /** One long run for a tab: its other failures only have to be in the same loop. */
  private async loopIn(check: Check): Promise<Found | undefined> {
    const { lab, loops } = this;
    const { tab } = check.trial;
    if (!loops.has(tab)) loops.set(tab, await endlessLoop(lab, check));
    const site = loops.get(tab);
    if (!site || (check.passed.get(site.id)?.hit ?? 0) < check.footprint.hits / 2) return undefined;
    return { cause: { ...lab.code.placeOf(site.file, site.node.start), text: this.words.loop }, site };
  }
}

/** Where an exception or a limit came from is certain, and a repair of some of the failures is not. */
function credible(blame: Blame | undefined, lead: Lead): Blame | undefined {
  const { ending } = lead;
  const isAccident = ending?.kind === "threw" && (ending.error.isAccident || overflowsStack(ending.error));
  return blame?.basis === "partial" && !isNamed(blame.candidate) && (isAccident || hangs(lead)) ? undefined : blame;
}
