import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { print } from "../../base/print.ts";
import { harmless } from "../../base/text.ts";
import { WORDS } from "../../messages/report.ts";
import { TEMPLATE_WORDS } from "../../messages/template.ts";
import { indent, joined } from "../../report/text/pen.ts";
import { shellWord } from "../../explain/call.ts";
import { OwnExercise, TEST_SUFFIX } from "./exercise.ts";

/** As much of vitest's types as is read here; the judge does not depend on it. */
interface Failure {
  message: string;
  isSmallest?: boolean;
}

interface Test {
  fullName: string;
  result(): { state: string; errors?: readonly Failure[] | undefined };
}

interface TestModule {
  moduleId: string;
  errors(): readonly Failure[];
  children: { allTests(): Iterable<Test> };
}

/** A reporter for vitest: a line for each exercise, and then the one failure to look at next. */
export const reporter = {
  onTestRunEnd(modules: readonly TestModule[], unhandled: readonly Failure[]): void {
    const sorted = modules.toSorted((a, b) => (a.moduleId < b.moduleId ? -1 : 1));
    const faults = [...sorted.flatMap((module) => module.errors()), ...unhandled].map(({ message }) => [message]);
    const runs = sorted.filter((module) => module.errors().length === 0).map(runOf);
    const width = Math.max(0, ...runs.map(({ name }) => name.length));
    const rows = runs.map(({ name, exercise, passed, failed, total }) => {
      const sign = failed.length > 0 ? "✗" : passed > 0 ? "✓" : "↓";
      const words = WORDS[exercise?.tests.language ?? "en"];
      const skipped = total - passed - failed.length;
      return `${sign} ${name.padEnd(width)}  ${words.passedOf(passed, total)}${skipped > 0 ? `, ${words.skipped(skipped)}` : ""}`;
    });
    const failing = runs.filter(({ failed }) => failed.length > 0);
    const next = failing.find(({ exercise }) => exercise?.isStarted) ?? failing[0];
    print(`\n${joined([rows, ...(next ? nextFailure(next) : []), ...faults])}\n`);
  },
};

interface Run {
  name: string;
  /** Absent for a test file that the student added. */
  exercise: OwnExercise | undefined;
  passed: number;
  failed: Test[];
  total: number;
}

function runOf({ moduleId, children }: TestModule): Run {
  const tests = [...children.allTests()];
  const inState = (state: string): Test[] => tests.filter((test) => test.result().state === state);
  const recorded = moduleId.replace(TEST_SUFFIX, ".json");
  const exercise = recorded !== moduleId && existsSync(recorded) ? OwnExercise.ofTestFile(moduleId) : undefined;
  const name = harmless(exercise?.name ?? `${basename(dirname(moduleId))}/${basename(moduleId)}`);
  return { name, exercise, passed: inState("passed").length, failed: inState("failed"), total: tests.length };
}

function nextFailure({ name, exercise, failed }: Run): string[][] {
  const errorOf = (test: Test): Failure | undefined => test.result().errors?.[0];
  const test = failed.find((each) => errorOf(each)?.isSmallest) ?? (failed[0] as Test);
  return [
    exercise ? [TEMPLATE_WORDS[exercise.tests.language].wholeReport(shellWord(name))] : [],
    [`✗ ${name} > ${test.fullName}`],
    indent((errorOf(test)?.message ?? "").split("\n")),
  ];
}
