import type { Language } from "../base/language.ts";
import type { Compiled } from "../compile/compile.ts";
import type { Answered } from "../items/kind.ts";
import type { Lead } from "../items/running/lead.ts";
import { CAUSE_WORDS } from "../messages/causes.ts";
import type { Plan } from "../model/plan.ts";
import { smallestFirst, type StepResult, type TabResult } from "../model/result.ts";
import { Budget } from "../run/account.ts";
import type { Toolchain } from "../run/toolchain.ts";
import { Instrumented } from "./instrumented.ts";
import { Lab } from "./lab.ts";
import { Locator, type Failure, type Located } from "./locator.ts";
import { objectionsTo, type Objection } from "./objections.ts";
import { thrownFrom } from "./origin.ts";
import { chooseTrials } from "./trials.ts";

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

/** Counts end a search long before this. It is for time that no count sees, such as in a regular expression. */
const BACKSTOP_MS = 8000;

/** Finds the places that explain the failures in visible tabs. It reads nothing of the reference or of a hidden tab. */
export async function locate(graded: Graded, means: Means): Promise<Located> {
  const failures = graded.tabs.map(({ hidden, items }) =>
    (hidden ? [] : smallestFirst(items)).flatMap(({ steps }) =>
      steps.flatMap((step): Failure[] => {
        const lead = graded.leads.get(step);
        return lead && lead.ending?.kind !== "missing" ? [{ step, steps, lead }] : [];
      }),
    ),
  );
  const code = failures.flat().length > 0 ? Instrumented.of(graded.compiled, Object.keys(graded.sources)) : undefined;
  const located: Located = code ? await inLab(code, failures, graded, means) : { causes: new Map(), named: new Set() };
  for (const { step, lead } of failures.flat()) {
    const cause = located.causes.get(step) ?? thrownFrom(step, lead, CAUSE_WORDS[means.language]);
    if (cause) located.causes.set(step, cause);
  }
  return located;
}

async function inLab(code: Instrumented, failures: Failure[][], graded: Graded, means: Means): Promise<Located> {
  const { plan, tabs, answered, sources } = graded;
  const { language, toolchain, deadline, signal } = means;
  const trials = chooseTrials(
    failures.map((own, tab) => ({
      probes: tabs[tab]?.hidden ? [] : (answered[tab] ?? []).map(({ probes }) => probes),
      leads: own.map(({ lead }) => lead),
    })),
  );
  let objections: Promise<Objection[]> | undefined;
  const object = (): Promise<Objection[]> => (objections ??= objectionsTo(sources, toolchain.compiler));
  const backstopMs = signal?.aborted ? 0 : Math.min(BACKSTOP_MS, plan.totalMs);
  const lab = new Lab(code, plan, toolchain.sandboxes, new Budget(backstopMs, deadline));
  signal?.addEventListener("abort", () => lab.close());
  return new Locator(lab, sources, CAUSE_WORDS[language], object)
    .run(failures.flat(), trials)
    .finally(() => lab.close());
}
