import { localise, type Language } from "../base/language.ts";
import { MachineError, withRetry } from "../base/problem.ts";
import type { Compiled } from "../compile/compile.ts";
import type { CompileFailure, Diagnostic } from "../compile/program.ts";
import { emitOptionsFor } from "../compile/settings.ts";
import type { Submission } from "../compile/submission.ts";
import { declarationsOf, withSurroundings } from "../compile/surroundings.ts";
import { TooComplexError } from "../compile/typescript-server.ts";
import { annotate, explainCompileFailure } from "../explain/compilation.ts";
import { compileIn } from "../items/answering/exercise-code.ts";
import { inTab, withoutSecrets } from "../items/answering/secrets.ts";
import type { Answered } from "../items/kind.ts";
import { byKind, demandsOf, kindOf, type Demands } from "../items/kinds.ts";
import type { Lead } from "../items/running/lead.ts";
import { Session, type Work } from "../items/running/session.ts";
import { WORDS } from "../messages/feedback.ts";
import { conventionsOf } from "../model/conventions.ts";
import type { Plan, Tab } from "../model/plan.ts";
import { worstStatus, type Audience, type Result, type StepResult, type TabResult } from "../model/result.ts";
import { listedIn } from "../model/surroundings.ts";
import { setupOf } from "../run/protocol.ts";
import { Budget } from "../run/account.ts";
import { Runner } from "../run/runner.ts";
import type { Toolchain } from "../run/toolchain.ts";
import { chooseFiles } from "../source/choice.ts";
import { AnswerKey } from "./answer-key.ts";
import { askedOf } from "./asked.ts";
import { withFeedback } from "./feedback.ts";
import { handedIn, whichWasGraded } from "./handed-in.ts";
import { scoreTab, totalScore } from "./score.ts";

export const DEFAULT_SEED = 1;

export interface GradeOptions {
  language?: Language;
  /** Only staff are told what a fault in a hidden tab is. */
  audience?: Audience;
  timings?: boolean;
  /** On the clock of `performance.now()`: when the submission is stopped, however busy the machine is. */
  deadline?: number;
  /** In place of the grader's own, so that submissions graded side by side do not queue for one compiler. */
  toolchain?: Toolchain;
  /** Leaves out the search for faulty lines. */
  verdictOnly?: boolean;
  /** Gets the result before that search, if there is one. */
  onVerdict?: (result: Result) => Promise<void>;
  /** Ends that search. */
  signal?: AbortSignal;
}

type Findings = Pick<Result, "status" | "tabs" | "messages" | "annotations"> & { leads: ReadonlyMap<StepResult, Lead> };

/**
 * Grades any number of submissions on one exercise, each in children of its own. A fault of the exercise is
 * thrown as an `InputError`, and a fault of the judge as any other error; neither ever becomes a result.
 */
export class Grader {
  readonly key: AnswerKey;
  readonly demands: Demands;

  constructor(
    readonly plan: Plan,
    private readonly toolchain: Toolchain,
    readonly seed: number = DEFAULT_SEED,
  ) {
    this.key = new AnswerKey(plan, seed, toolchain);
    this.demands = demandsOf(plan);
  }

  async grade(submission: Submission, options: GradeOptions = {}): Promise<Result> {
    const verdictOnly = options.verdictOnly || (this.plan.reveal === "call" && options.audience !== "staff");
    try {
      return await withRetry(() => this.attempt(submission, { ...options, verdictOnly }));
    } catch (error) {
      throw options.audience === "staff" ? error : withoutSecrets(error, this.plan.file, options.language ?? "en");
    }
  }

  /** The toolchain stays open: it belongs to the caller. */
  close(): void {
    this.key.close();
  }

  private async attempt(whole: Submission, options: GradeOptions): Promise<Result> {
    const { language = "en", toolchain = this.toolchain } = options;
    const started = performance.now();
    const { solution: submission, tests } = await handedIn(this.plan, whole);
    const { entries, rivals } = chooseFiles(submission.files, askedOf(this.plan));
    const compiled = await this.compile(submission, entries, toolchain);
    const compiledAt = performance.now();
    const { leads, ...findings } =
      "kind" in compiled
        ? this.refuse(compiled, submission, language)
        : await this.examine({ compiled, submission, toolchain, tests }, { ...options, language });
    await this.key.complete;
    const timings = { compile: Math.round(compiledAt - started), run: Math.round(performance.now() - compiledAt) };
    const marked = findings.tabs.flatMap(({ items }) =>
      items.flatMap(({ annotations = [] }) => annotations.map(({ file }) => file)),
    );
    const used = [
      ...Object.keys("kind" in compiled ? submission.files : compiled.program.modules),
      ...Object.keys(tests?.files ?? {}),
      ...marked,
    ];
    const { plan } = this;
    const verdict: Result = {
      exercise: plan.name,
      title: localise(plan.title, language),
      language,
      seed: this.seed,
      isolation: await toolchain.sandboxes.level(),
      score: totalScore(findings.tabs),
      sources: Object.fromEntries(
        Object.entries({ ...whole.files, ...whole.tests }).filter(([file]) => used.includes(file)),
      ),
      ...findings,
      messages: [...whichWasGraded(entries, rivals, WORDS[language]), ...findings.messages],
      ...(plan.reveal && { reveal: plan.reveal }),
      ...(options.timings && { timings }),
    };
    return verdict.status === "correct"
      ? verdict
      : withFeedback(
          verdict,
          { plan, answered: await this.key.tabs, compiled, leads, sources: submission.files },
          { ...options, language, toolchain },
        );
  }

  private async compile(
    { files, settings, tooLarge }: Submission,
    entries: string[],
    { compiler }: Toolchain,
  ): Promise<Compiled | CompileFailure> {
    if (tooLarge) return { kind: "too large" };
    return entries.length === 0
      ? { kind: "no code" }
      : compileIn(
          this.plan,
          { entries, files, settings, wanted: this.demands.wanted, conventions: this.plan.conventions },
          compiler,
        );
  }

  private refuse(failure: CompileFailure, { files }: Submission, language: Language): Findings {
    const entry = Object.keys(files)[0] ?? "submission";
    const skipped = (tab: Tab): TabResult => ({
      ...scoreTab(
        tab,
        tab.items.map((item) => kindOf(item).skip(item, entry)),
        language,
      ),
      status: "compilation error",
    });
    return {
      status: "compilation error",
      tabs: this.plan.tabs.map(skipped),
      messages: explainCompileFailure(failure, files, WORDS[language]),
      annotations: annotate("diagnostics" in failure ? failure.diagnostics : [], "error"),
      leads: new Map(),
    };
  }

  private async examine(
    work: Work,
    { language, deadline, verdictOnly }: GradeOptions & { language: Language },
  ): Promise<Findings> {
    const { plan, key } = this;
    const { compiled, submission, toolchain } = work;
    const typeErrors = this.checkTypes(compiled, submission, toolchain);
    if (plan.types === "error") {
      const diagnostics = await typeErrors;
      if (diagnostics?.length !== 0)
        return this.refuse(
          diagnostics ? { kind: "types", diagnostics } : { kind: "too complex" },
          submission,
          language,
        );
    }

    const runner = new Runner(toolchain.sandboxes, setupOf(plan, compiled.program));
    const setting = {
      language,
      sources: submission.files,
      sourceMaps: compiled.sourceMaps,
      nearMisses: compiled.nearMisses,
      totalMs: plan.totalMs,
      wanted: this.demands.wanted,
      packages: plan.packages && listedIn(plan.packages),
    };
    const session = new Session(key.answerer, runner, setting, work, new Budget(plan.totalMs, deadline));
    const tabs: TabResult[] = [];
    try {
      // Hidden tabs come last, so that nothing they pass in can turn up in a visible one.
      for (const [index, tab] of [...plan.tabs.entries()].sort(([, a], [, b]) => Number(a.hidden) - Number(b.hidden))) {
        tabs[index] = await inTab(tab, gradeTab(session, tab, (await key.tabs)[index] ?? []));
        // For the search that will follow.
        if (session.leads.size > 0 && !verdictOnly) toolchain.sandboxes.prestart();
      }
    } finally {
      runner.close();
    }

    const status = worstStatus(tabs.map((tab) => tab.status));
    if (status !== "correct") toolchain.sandboxes.requireRoomFor(compiled.program);
    const diagnostics = await typeErrors;
    return {
      status,
      tabs,
      messages: [
        ...(diagnostics ? [] : [{ text: session.words.typesUnchecked }]),
        ...(session.topLevelOutput && !this.demands.runsProgram ? [session.topLevelOutput] : []),
      ],
      annotations: annotate(diagnostics ?? [], "warning"),
      leads: session.leads,
    };
  }

  /** Undefined when checking reached a limit, or failed where only warnings depend on it. */
  private checkTypes(
    { typed }: Compiled,
    { files, settings }: Submission,
    { compiler }: Toolchain,
  ): Promise<Diagnostic[] | undefined> {
    const own = typed.filter((file) => Object.hasOwn(files, file));
    if (this.plan.types === "off" || own.length === 0) return Promise.resolve([]);
    const found = compiler
      .check(
        withSurroundings(this.plan, files),
        own,
        { strict: conventionsOf(this.plan).strictTypes, ...emitOptionsFor(own[0] ?? "", settings) },
        declarationsOf(this.plan),
      )
      .catch((error: unknown) =>
        error instanceof TooComplexError || (this.plan.types === "warn" && !(error instanceof MachineError))
          ? undefined
          : Promise.reject(error),
      );
    // It is awaited later, unless something else fails first.
    found.catch(() => undefined);
    return found;
  }
}

async function gradeTab(session: Session, tab: Tab, answered: Answered[]): Promise<TabResult> {
  session.startTab(tab.hidden);
  const found = [];
  for (const [kind, own] of byKind(answered, ({ item }) => item)) found.push(await kind.grade(own, session));
  return scoreTab(tab, found.flat(), session.setting.language);
}
