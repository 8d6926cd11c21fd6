import { dirname, join } from "node:path";
import { InputError, type Problem } from "../../../base/problem.ts";
import { clip } from "../../../base/text.ts";
import { answersOf } from "../../../grade/answer-key.ts";
import { DEFAULT_SEED, Grader } from "../../../grade/grader.ts";
import { Answerer } from "../../../items/answering/answerer.ts";
import { Reference } from "../../../items/answering/reference.ts";
import { caseJob } from "../../../items/case/probe.ts";
import { planExercise } from "../../../items/plan.ts";
import type { Answer } from "../../../items/property/probe.ts";
import { DEFAULT_OPTIONS } from "../../../model/options.ts";
import type { Outcome } from "../../../model/outcome.ts";
import { isOfKind, itemsIn, type Expected, type Plan } from "../../../model/plan.ts";
import { withTime } from "../../../run/protocol.ts";
import type { Toolchain } from "../../../run/toolchain.ts";
import { writePrompt } from "../../cases/case.ts";
import { indent, listItem } from "../../cases/yaml.ts";
import { FOR_STAFF } from "../../verify/bench.ts";
import { detailOf } from "../../verify/detail.ts";
import { isExerciseFault } from "../../verify/findings.ts";
import { failuresIn } from "../../verify/reference.ts";
import type { Solution } from "./solution.ts";

export type Section = "cases" | "properties" | "sequences";

export interface Fault {
  /** Within the item, from 0. Absent if it is about the item as a whole. */
  line?: number | undefined;
  reason: string;
  isSlow?: boolean;
}

const SPEC = "spec.yaml";
const HEAD = ['types: "off"', "limits: { total: 10min }", "tabs:", "- tab: rehearsal"];
const MAX_STOPPED = 3;

/** Tries parts of a spec on a solution, in the sandbox and as grading would, before anything is written. */
export class Rehearsal {
  private reference: Promise<Reference> | undefined;

  constructor(
    readonly solution: Solution,
    private readonly toolchain: Toolchain,
  ) {}

  /** Throws unless the solution compiles and loads. */
  async requireLoaded(): Promise<void> {
    const { file, reference } = this.solution;
    const inPlace = (problem: Problem): Problem => {
      if (problem.file === SPEC) return { file, message: problem.message };
      return { ...problem, file: problem.file === reference.entry ? file : join(dirname(file), problem.file ?? "") };
    };
    try {
      await answersOf(await this.plan("cases", ["- |\n  > 0\n  ?"]), DEFAULT_SEED, this.toolchain);
    } catch (error) {
      throw isExerciseFault(error) ? new InputError(error.problems.map(inPlace)) : error;
    }
  }

  /** For each item of a YAML list, why the solution does not pass it. */
  async faults(section: Section, items: readonly string[]): Promise<(Fault | undefined)[]> {
    if (items.length === 0) return [];
    const starts: number[] = [];
    items.reduce((start, item) => (starts.push(start), start + item.split("\n").length), HEAD.length + 2);
    const found = new Map<number, Fault | undefined>();
    const blame = (line: number, fault: Fault): void => {
      const index = starts.findLastIndex((start) => start <= line);
      if (index >= 0 && !found.has(index)) found.set(index, { ...fault, line: line - (starts[index] ?? 0) });
    };
    let grader: Grader | undefined;
    try {
      grader = new Grader(await this.plan(section, items), this.toolchain, DEFAULT_SEED);
      await grader.key.complete;
      const result = await grader.grade({ files: this.solution.reference.files }, FOR_STAFF);
      for (const { line, step } of failuresIn(grader.plan, result)) {
        const detail = detailOf({ ...step, call: "" }, []).replace(/\s+/g, " ");
        const reason = `the solution fails it: ${clip(detail, 200) || step.status}`;
        blame(line, { reason, isSlow: step.status === "time limit exceeded" });
      }
      for (const [index, { status }] of (result.tabs[0]?.items ?? []).entries())
        if (status === "correct") found.set(index, undefined);
      if (found.size === 0 && items.length === 1) return [{ reason: `the solution gets "${result.status}"` }];
    } catch (error) {
      if (!isExerciseFault(error)) throw error;
      for (const { file, line, message } of error.problems) if (file === SPEC && line) blame(line, { reason: message });
      if (found.size === 0 && items.length === 1) return [{ reason: error.problems[0]?.message ?? "" }];
    } finally {
      grader?.close();
    }
    // What was skipped, or hidden by another's fault, gets a new try. With nothing to blame, halving finds it.
    const left = items.filter((_, index) => !found.has(index));
    const cut = found.size > 0 ? left.length : left.length >> 1;
    const rest = [
      ...(await this.faults(section, left.slice(0, cut))),
      ...(await this.faults(section, left.slice(cut))),
    ];
    return items.map((_, index) => (found.has(index) ? found.get(index) : rest.shift()));
  }

  /** What the solution does in each script of steps. After a few that hang, the others get no outcomes. */
  async outcomes(scripts: readonly string[][], ms: number): Promise<Outcome[][]> {
    if (scripts.length === 0) return [];
    const items = scripts.map((steps) => listItem(["|", ...steps.flatMap((step) => writePrompt(step, "typescript"))]));
    const plan = await this.plan("cases", items);
    const reference = await (this.reference ??= Reference.start(plan, this.toolchain));
    const answerer = new Answerer(plan, DEFAULT_SEED, this.toolchain);
    const jobs = itemsIn(plan)
      .filter(isOfKind("case"))
      .map((item) => withTime(caseJob(answerer, item), () => ms));
    answerer.close();
    const all: Outcome[][] = [];
    for (let stopped = 0; all.length < jobs.length && stopped < MAX_STOPPED; stopped++) {
      const traces = await reference.run(jobs.slice(all.length));
      const done = Math.max(1, traces.findLastIndex(({ loading, steps }) => loading ?? steps[0]) + 1);
      all.push(...traces.slice(0, done).map(({ steps }) => steps));
    }
    return scripts.map((_, index) => all[index] ?? []);
  }

  /** An outcome as something to expect. Undefined where the solution crashed or hung. */
  async expectedOf(outcome: Outcome | undefined): Promise<Expected | undefined> {
    const reference = await this.reference;
    if (!reference?.answers(outcome)) return undefined;
    const result = reference.resultOf(outcome, { line: 0, call: () => "" }, DEFAULT_OPTIONS);
    return { ...result, stdout: outcome?.stdout || undefined };
  }

  /** The source of the values that the lines of a `given` draw. */
  async drawn(given: readonly string[], runs: number): Promise<Record<string, string>[]> {
    if (given.length === 0) return [{}];
    const property = listItem(["given:", ...given.map(indent), 'call: "0"', 'expect: "0"', `runs: ${runs}`]);
    const [answered] = await answersOf(await this.plan("properties", [property]), DEFAULT_SEED, this.toolchain);
    return ((answered?.answer ?? []) as Answer[]).map((trial) => trial.given);
  }

  async close(): Promise<void> {
    (await this.reference?.catch(() => undefined))?.close();
  }

  private plan(section: Section, items: readonly string[]): Promise<Plan> {
    const lines = [...HEAD, `  ${section}:`, ...items.flatMap((item) => item.split("\n").map(indent))];
    const { reference } = this.solution;
    return planExercise({ name: "new", file: SPEC, spec: `${lines.join("\n")}\n`, files: {}, reference });
  }
}
