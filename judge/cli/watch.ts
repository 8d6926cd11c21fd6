import { readdirSync, statSync, watch as watchFolder, type FSWatcher } from "node:fs";
import { dirname, join } from "node:path";
import { readSubmission } from "../compile/submission.ts";
import { Grader } from "../grade/grader.ts";
import { loadPlanFor } from "../grade/load.ts";
import { warmUp } from "../grade/warm-up.ts";
import { WORDS } from "../messages/report.ts";
import type { Result } from "../model/result.ts";
import { scoreLabel } from "../report/labels.ts";
import { statusForStudents } from "../report/view/redact.ts";
import { Toolchain } from "../run/toolchain.ts";
import { reportFailure } from "./failure.ts";
import { publish, type GradeFlags } from "./grading.ts";
import { log } from "./terminal.ts";

/** An editor saves in several steps, which this joins into one. */
const SETTLE_MS = 4;
const MAX_FOLDERS = 200;
const CLEAR_SCREEN = "\x1b[2J\x1b[H";

/** Grades on every change to the submission or the exercise, until it is interrupted. */
export async function watch(exercise: string, path: string, flags: GradeFlags): Promise<never> {
  readSubmission(path);
  const toolchain = new Toolchain(flags.isolation);
  const changes = new Changes([exercise, path]);
  let current: { grader: Grader; plan: string } | undefined;
  let shown: string | undefined;
  for (; ; await changes.next()) {
    try {
      const plan = await loadPlanFor(exercise, path, flags.audience);
      const submission = readSubmission(path, plan.files);
      const [planText, submissionText] = [JSON.stringify(plan), JSON.stringify(submission)];
      // Writing a report beside the submission is a change too.
      if (shown === planText + submissionText) continue;
      if (current?.plan !== planText) {
        current?.grader.close();
        current = { grader: new Grader(plan, toolchain, flags.seed), plan: planText };
      }
      let isAnnounced = false;
      const signal = changes.until(() => JSON.stringify(readSubmission(path, plan.files)) !== submissionText);
      const result = await current.grader.grade(submission, {
        language: flags.lang,
        audience: flags.audience,
        timings: flags.timings,
        signal,
        async onVerdict(verdict) {
          isAnnounced = true;
          await announce(verdict, path, flags);
        },
      });
      shown = undefined;
      // The search was cut short, so this report is not the submission's.
      if (signal.aborted && isAnnounced) continue;
      if (process.stdout.isTTY) process.stdout.write(CLEAR_SCREEN);
      shown = planText + submissionText;
      // A screen is drawn again, and a log only gets what is new.
      await publish(result, path, flags, isAnnounced && flags.format === "text" && !process.stdout.isTTY);
    } catch (error) {
      if (shown === String(error)) continue;
      shown = String(error);
      current?.grader.close();
      current = undefined;
      reportFailure(error);
    }
    log(WORDS[flags.lang].waiting);
    if (current) await warmUp(toolchain.sandboxes, current.grader.plan);
  }
}

/** Text gets the report at once. A program that reads another format must get one report for each save. */
async function announce(verdict: Result, path: string, flags: GradeFlags): Promise<void> {
  const words = WORDS[flags.lang];
  const status = flags.audience === "staff" ? verdict.status : statusForStudents(verdict);
  if (flags.format !== "text") return log(`${words.status[status]}, ${scoreLabel(verdict.score)}.`);
  if (process.stdout.isTTY) process.stdout.write(CLEAR_SCREEN);
  await publish(verdict, path, { ...flags, out: [] });
  log(words.searching);
}

/** Watches folders rather than files, because many editors save by replacing the file. */
class Changes {
  private readonly watchers = new Map<string, FSWatcher>();
  private changed = false;
  private wake: (() => void) | undefined;
  private onChange: (() => void) | undefined;

  constructor(private readonly paths: string[]) {
    this.cover();
  }

  /** Aborts at a change after which `isOutdated` holds, or cannot be told. */
  until(isOutdated: () => boolean): AbortSignal {
    const controller = new AbortController();
    this.onChange = () => {
      try {
        if (isOutdated()) controller.abort();
      } catch {
        controller.abort();
      }
    };
    return controller.signal;
  }

  async next(): Promise<void> {
    this.onChange = undefined;
    this.cover();
    if (!this.changed) await new Promise<void>((resolve) => (this.wake = resolve));
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    this.changed = false;
  }

  private cover(): void {
    for (const folder of this.paths.flatMap(foldersOf)) {
      if (this.watchers.has(folder)) continue;
      const watcher = watchFolder(folder, () => {
        this.changed = true;
        this.onChange?.();
        this.wake?.();
      });
      this.watchers.set(
        folder,
        watcher.on("error", () => this.watchers.delete(folder)),
      );
    }
  }
}

function foldersOf(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [dirname(path)] : [];
  const folders = [path];
  for (const folder of folders) {
    const inner = readdirSync(folder, { withFileTypes: true }).filter(
      (entry) => entry.isDirectory() && !/^(\.|node_modules$|samples$)/.test(entry.name),
    );
    if (folders.length < MAX_FOLDERS) folders.push(...inner.map(({ name }) => join(folder, name)));
  }
  return folders;
}
