import type { Example, ExampleStep } from "../../model/example.ts";
import {
  isOfKind,
  itemsIn,
  type Case,
  type ExactText,
  type Expected,
  type Files,
  type Pattern,
  type Plan,
  type Step,
} from "../../model/plan.ts";
import type { SuiteCase } from "../../notations/tested/context.ts";
import { parseSnippet } from "../../notations/typescript/snippet.ts";
import { freeNames, bindingsOf } from "../../source/scope.ts";
import { contains, isTagged, kindOf, UNDEFINED, type Value } from "../../values/value.ts";
import { writeCase, writeStep } from "../cases/case.ts";
import type { CheckName } from "./from-suite-checks.ts";

/** Writes the cases of a suite's plan as items of a spec, and keeps track of what they lose. */
export class CaseConverter {
  /** The lines of the suite, by what is lost there. */
  readonly losses = new Map<string, Set<number>>();
  readonly checks = new Set<CheckName>();
  converted = 0;
  /** A suite with one very large integer is solved with BigInts, for its small ones too. */
  private readonly hasLargeIntegers: boolean;

  constructor(
    private readonly plan: Plan,
    private readonly shared: Files,
  ) {
    const isLarge = (part: Pattern): boolean => part.is === "integer" && !Number.isSafeInteger(Number(part.digits));
    const steps = itemsIn(plan)
      .filter(isOfKind("case"))
      .flatMap((item) => item.steps);
    this.hasLargeIntegers = steps.some(({ expected }) => hasPart(expected.pattern, isLarge));
  }

  convert(item: SuiteCase): string[] {
    const [first] = item.steps;
    const calls = item.steps.filter(({ code }) => code);
    const program = first?.code ? undefined : first;
    if (program && calls.length > 0) this.lose(item, "the program and the calls after it are now two cases");
    const input = { files: this.filesOf(item), stdin: item.stdin, args: item.args };
    const parts = [
      ...(program ? [this.program(item, program, input)] : []),
      ...(calls.length > 0 ? [this.transcript(item, calls, input)] : []),
    ];
    if (parts.includes(undefined)) this.lose(item, "this context is left out, because a spec cannot say it");
    else this.converted++;
    return parts.flatMap((part) => part ?? []);
  }

  private lose({ line }: { line: number }, what: string): void {
    this.losses.set(what, (this.losses.get(what) ?? new Set()).add(line));
  }

  private filesOf(item: Case): Files {
    const visible = { ...this.plan.files, ...item.files };
    if (Object.keys(this.shared).some((path) => !Object.hasOwn(visible, path)))
      this.lose(item, "this context now also sees the other files in files/");
    return Object.fromEntries(Object.entries(visible).filter(([path, content]) => content !== this.shared[path]));
  }

  private program(item: Case, step: Step, input: Omit<Example, "steps">): string | undefined {
    const { stdout, stderr, exception, exit, exact } = step.expected;
    if (item.before ?? item.after)
      this.lose(item, "`before` and `after` are left out for a program; prompt() is built in");
    if (exception) this.lose(step, "any exception passes here: a spec only sees that the program exits with 1");
    else if (stderr && exit === undefined)
      this.lose(step, "the program must now exit with 0; add `exit` if it does not");
    if (stderr && hasRules(exact?.stderr)) this.lose(step, "the text options for stderr are left out");
    const expected = { stdout, stderr: stderr || undefined, exit: exception ? 1 : exit, files: this.writes(step) };
    const rules = hasRules(exact?.stdout) && Object.entries(exact?.stdout ?? {}).map((rule) => rule.join(": "));
    if (rules) this.checks.add("sameText");
    const remark = step.shown.replace(/^\/\/ (arguments: .*)?/gm, "").trim();
    return writeCase({ ...input, steps: [{ expected }] }, "typescript", {
      check: rules ? `sameText({ ${rules.join(", ")} })` : "",
      hint: remark,
    });
  }

  private transcript(item: SuiteCase, calls: Step[], input: Omit<Example, "steps">): string | undefined {
    const { before, after } = item;
    if (before) this.lose(item, "`before` is now the first step, so it runs after the submission is loaded");
    const exits = calls.findIndex(({ expected }) => expected.exit);
    const kept = exits < 0 ? calls : calls.slice(0, exits);
    for (const step of calls.filter(({ expected }) => expected.exit !== undefined))
      this.lose(step, "a call cannot have an exit code in a spec, so a call that must exit is left out");
    if (kept.length === 0) return undefined;

    const valued = kept.filter(({ expected, check }) => check ?? expected.value !== undefined);
    const oracle = valued.length === 1 ? valued[0]?.check : undefined;
    const isAlike = !oracle && valued.some((step) => this.needsAlike(step));
    if (oracle ?? isAlike) this.checks.add(oracle ? "oracles" : "alike");
    const trees = [before, ...kept, after].flatMap((part) => (part ? [parseSnippet(part.shown)] : []));
    const hasOwnFs = trees.some(({ body }) => body.flatMap(bindingsOf).includes("fs"));
    const usesFs = trees.some((tree) => freeNames(tree).some(({ node }) => node.name === "fs"));
    const steps: ExampleStep[] = [
      ...(usesFs && !hasOwnFs ? [plain('const fs = require("fs")')] : []),
      ...(before ? [plain(before.shown)] : []),
      ...kept.map((step) => this.step(step, oracle !== undefined, isAlike)),
      ...(after ? [plain(after.shown)] : []),
    ];
    const last = steps.at(-1) as ExampleStep;
    const files = Object.fromEntries(kept.flatMap((step) => Object.entries(this.writes(step) ?? {})));
    if (Object.keys(files).length > 0) last.expected = { ...last.expected, files };
    return writeCase({ ...input, steps }, "typescript", { check: oracle?.javascript ?? (isAlike ? "alike" : "") });
  }

  private step(step: Step, hasOracle: boolean, isAlike: boolean): ExampleStep {
    const { value, pattern, exception, stdout, stderr, exact } = step.expected;
    if (stderr) this.lose(step, "what a call prints on stderr is no longer judged");
    if (stdout && hasRules(exact?.stdout)) this.lose(step, "the text options are left out for what a call prints");
    if (step.check && !hasOracle)
      this.lose(step, "this check is left out: it would judge the other values of its case");
    if (!isAlike && pattern?.is === "nothing") this.lose(step, "this call must now return undefined, and not null");
    if (isAlike && hasPart(pattern, isStricterThanAlike))
      this.lose(
        step,
        "`alike` also accepts a Map for this object, a number for this BigInt, or either kind of nothing",
      );
    if (hasPart(pattern, (part) => part.is === "real" && Number.isInteger(part.value)))
      this.lose(step, "a whole number now passes for this real, which nothing did before");
    // A check only judges a step that states a value.
    const stated = step.check && hasOracle ? UNDEFINED : value === undefined ? undefined : withObjects(value);
    const expected: Expected = { value: stated, exception };
    const printing: Expected = { ...expected, stdout, looseLineEnds: true };
    if (stdout && writeStep({ call: step.shown, expected: printing }, "typescript"))
      return { call: step.shown, expected: printing };
    if (stdout) this.lose(step, "a transcript cannot hold what this call prints, so that is no longer judged");
    if (!exception || writeStep({ call: step.shown, expected }, "typescript")) return { call: step.shown, expected };
    this.lose(step, "the type of this exception is no longer judged");
    return { call: step.shown, expected: { exception: { message: exception.message } } };
  }

  private needsAlike({ expected: { value, pattern } }: Step): boolean {
    if (value === undefined || kindOf(value) === "undefined") return false;
    const isLoose = (part: Pattern): boolean =>
      part.is === "nothing" || (part.is === "integer" && this.hasLargeIntegers);
    return contains(value, (part) => kindOf(part) === "dict") || hasPart(pattern, isLoose);
  }

  private writes(step: Step): Expected["files"] {
    if (hasRules(step.expected.exact?.files)) this.lose(step, "the text options for output files are left out");
    return step.expected.files;
  }
}

const plain = (call: string): ExampleStep => ({ call, expected: {} });
const hasRules = (rules: ExactText = {}): boolean => Object.keys(rules).length > 0;

function hasPart(pattern: Pattern | undefined, test: (part: Pattern) => boolean): boolean {
  return (
    pattern !== undefined &&
    (test(pattern) || ("items" in pattern && pattern.items.some((item) => hasPart(item, test))))
  );
}

function isStricterThanAlike(part: Pattern): boolean {
  if (part.is === "entries") return part.as === "object";
  return part.is === "exactly" && ["null", "undefined", "bigint"].includes(kindOf(part.value));
}

/** A mapping that stands for a Map or an object is written as an object. */
function withObjects(value: Value): Value {
  if (Array.isArray(value)) return value.map(withObjects);
  if (!isTagged(value) || !("items" in value) || value.t === "error") return value;
  const items = value.items.map(withObjects);
  if (value.t === "dict") return { t: "object", keys: value.keys.map(String), items };
  return value.t === "map" ? { ...value, keys: value.keys.map(withObjects), items } : { ...value, items };
}
