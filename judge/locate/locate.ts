import type { Language } from "../base/language.ts";
import { overflowsStack } from "../compare/exception.ts";
import type { Compiled } from "../compile/compile.ts";
import type { Answered } from "../items/kind.ts";
import type { Lead } from "../items/running/lead.ts";
import { CAUSE_WORDS, type Words } from "../messages/causes.ts";
import type { Plan } from "../model/plan.ts";
import { smallestFirst, type Cause, type Replay, type StepResult, type TabResult } from "../model/result.ts";
import { Budget } from "../run/runner.ts";
import type { Toolchain } from "../run/toolchain.ts";
import { walk } from "../source/tree.ts";
import { describeBlame } from "./describe.ts";
import { isNamed } from "./inquiry.ts";
import { Instrumented, type Numbered } from "./instrumented.ts";
import { Lab } from "./lab.ts";
import { objectionAt, objectionsTo, type Objection } from "./objections.ts";
import { endlessLoop, thrownFrom } from "./origin.ts";
import { Recording } from "./record.ts";
import { checkOf, hangs, Search } from "./search.ts";
import { survey, type Check } from "./survey.ts";
import { chooseTrials } from "./trials.ts";
import { wordsIn } from "./words.ts";

/** A submission that has its verdict. */
export interface Graded {
  plan: Plan;
  answered: Answered[][];
  compiled: Compiled;
  sources: Record<string, string>;
  tabs: TabResult[];
  leads: ReadonlyMap<StepResult, Lead>;
}

export interface Means {
  language: Language;
  toolchain: Toolchain;
  deadline?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface Located {
  causes: Map<StepResult, Cause>;
  /** The steps whose cause is a mistake with a name. */
  named: Set<StepResult>;
  replay?: Replay | undefined;
}

/** Counts end a search long before this. It is for time that no count sees, such as in a regular expression. */
const BACKSTOP_MS = 8000;
const MAX_RECORDED = 5;
const MAX_VALUES = 6;

/** Finds the places that explain the failures in visible tabs. It reads nothing of the reference or of a hidden tab. */
export async function locate(graded: Graded, means: Means): Promise<Located> {
  const { plan, compiled, sources, tabs } = graded;
  const words = CAUSE_WORDS[means.language];
  const failures = tabs.map(({ hidden, items }) =>
    (hidden ? [] : smallestFirst(items)).flatMap(({ steps }) =>
      steps.flatMap((step) => {
        const lead = graded.leads.get(step);
        return lead && lead.ending?.kind !== "missing" ? [{ step, steps, lead }] : [];
      }),
    ),
  );
  const located: Located = { causes: new Map(), named: new Set() };
  const code = failures.flat().length > 0 ? Instrumented.of(compiled, Object.keys(sources)) : undefined;
  if (code) {
    const lab = new Lab(code, plan, means.toolchain.sandboxes, new Budget(BACKSTOP_MS, means.deadline));
    const close = (): void => lab.close();
    means.signal?.addEventListener("abort", close);
    await new Locator(lab, graded, means, words, located).run(failures).finally(close);
  }
  for (const { step, lead } of failures.flat()) {
    const cause = located.causes.get(step) ?? thrownFrom(step, lead, words);
    if (cause) located.causes.set(step, cause);
  }
  return located;
}

interface Failure {
  step: StepResult;
  /** Of its item. */
  steps: StepResult[];
  lead: Lead;
}

class Locator {
  private readonly recorded = new Set<string>();
  private readonly loops = new Map<number, Numbered | undefined>();
  private objections: Promise<Objection[]> | undefined;

  constructor(
    private readonly lab: Lab,
    private readonly graded: Graded,
    private readonly means: Means,
    private readonly words: Words,
    private readonly located: Located,
  ) {}

  async run(byTab: Failure[][]): Promise<void> {
    const { lab, graded, located } = this;
    const trials = chooseTrials(
      byTab.map((own, tab) => ({
        probes: graded.tabs[tab]?.hidden ? [] : (graded.answered[tab] ?? []).map(({ probes }) => probes),
        leads: own.map(({ lead }) => lead),
      })),
    );
    const tried = new Set(trials.map(({ probe }) => probe));
    const failures = byTab.flat().filter(({ lead }) => tried.has(lead.probe));
    const leads = failures.map(({ lead }) => lead);
    await survey(lab, trials, {}, leads.filter(hangs));
    // The search surveys again after each repair, and what is shown must be of the code as it was handed in.
    const checks = new Map(leads.map((lead) => [lead, checkOf(trials, lead)]));
    const search = new Search(lab, trials, leads, wordsIn(failures.slice(0, MAX_RECORDED)));
    await search.run(() => void this.object());

    for (const [index, { step, lead }] of failures.entries()) {
      const check = checks.get(lead);
      if (!check || check.passes) continue;
      const blamed = search.blames.get(lead);
      // Where an exception came from is certain, and a repair of some of the failures is not.
      const isAccident =
        lead.ending?.kind === "threw" && (lead.ending.error.isAccident || overflowsStack(lead.ending.error));
      const blame =
        blamed?.basis === "partial" && !isNamed(blamed.candidate) && (isAccident || hangs(lead)) ? undefined : blamed;
      const found = blame
        ? { cause: describeBlame(lab.code, blame, this.words), site: blame.candidate.site }
        : await this.withoutRepair(step, lead, check);
      if (blame && isNamed(blame.candidate)) located.named.add(step);
      const place = `${found?.cause.file}:${found?.cause.line}`;
      const isNew = found && this.recorded.size < MAX_RECORDED && this.recorded.size < this.recorded.add(place).size;
      const recording = isNew || index === 0 ? await Recording.of(lab, check, {}, index === 0) : undefined;
      const moments = index === 0 ? recording?.moments() : undefined;
      if (moments?.length) located.replay = { call: step.call, moments };
      if (found)
        located.causes.set(step, { ...found.cause, values: recording && this.valuesAt(found.site, recording) });
    }
  }

  private async withoutRepair(
    step: StepResult,
    lead: Lead,
    check: Check,
  ): Promise<{ cause: Cause; site?: Numbered | undefined } | undefined> {
    const { lab, words } = this;
    const siteOn = ({ file, line }: Cause): Numbered | undefined =>
      lab.code.sites.findLast(
        (site) =>
          check.passed.has(site.id) && site.file === file && lab.code.placeOf(file, site.node.start).line === line,
      );
    const thrown = thrownFrom(step, lead, words);
    if (thrown) return { cause: thrown, site: siteOn(thrown) };
    if (hangs(lead)) {
      const { tab } = check.trial;
      if (!this.loops.has(tab)) this.loops.set(tab, await endlessLoop(lab, check));
      const loop = this.loops.get(tab);
      const isRunning = loop && (check.passed.get(loop.id)?.hit ?? 0) > check.footprint.hits / 2;
      return isRunning
        ? { cause: { ...lab.code.placeOf(loop.file, loop.node.start), text: words.loop }, site: loop }
        : undefined;
    }
    const objection = objectionAt(lab.code, await this.object(), check, words);
    return objection && { cause: objection, site: siteOn(objection) };
  }

  private object(): Promise<Objection[]> {
    const { compiled, sources } = this.graded;
    const files = Object.fromEntries(
      Object.entries(sources).filter(([file]) => Object.hasOwn(compiled.program.modules, file)),
    );
    return (this.objections ??= objectionsTo(files, this.means.toolchain.compiler));
  }

  /** Those that its code mentions first. For the head of a loop, those of its last round. */
  private valuesAt(site: Numbered | undefined, recording: Recording): Cause["values"] {
    if (!site) return undefined;
    const { code } = this.lab;
    const round = code.sites.find(({ node, isRound }) => isRound && node === site.node);
    const inRound = recording.lastAt(round);
    const values = inRound.size > 0 ? inRound : recording.lastAt(site);
    const { node } = site;
    const head =
      "body" in node && !Array.isArray(node.body)
        ? node.body?.start
        : node.type === "IfStatement"
          ? node.test.end
          : undefined;
    const written = new Set<string>();
    walk(node, (part) => {
      if (part.start >= (head ?? node.end)) return false;
      if (part.type === "Identifier" || part.type === "PrivateIdentifier")
        written.add(part.type === "Identifier" ? part.name : `this.#${part.name}`);
      return void (part.type === "ThisExpression" && written.add("this"));
    });
    const ordered = [...values].sort(([a], [b]) => Number(written.has(b)) - Number(written.has(a)));
    return recording.shown(ordered).slice(0, MAX_VALUES);
  }
}
