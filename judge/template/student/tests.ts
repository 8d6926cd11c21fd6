import { localise } from "../../base/language.ts";
import { harmless } from "../../base/text.ts";
import { labelOf } from "../../items/kinds.ts";
import { TEMPLATE_WORDS } from "../../messages/template.ts";
import { smallestFirst, type ItemResult, type Result, type TabResult } from "../../model/result.ts";
import { safeToLog } from "../../report/text/commands.ts";
import { itemLines } from "../../report/text/item.ts";
import { joined, plainPen } from "../../report/text/pen.ts";
import { submissionBlocks } from "../../report/text/summary.ts";
import { fit } from "../../report/view/fit.ts";
import type { View } from "../../report/view/view.ts";
import { OwnExercise } from "./exercise.ts";

export interface TestGroup {
  name: string;
  /**
   * `run` rejects with the feedback. It is absent for what only the full judge can check. With vitest's context, code
   * that does not compile fails one test and skips the others.
   */
  tests: { name: string; run?: (context?: { skip(): void }) => Promise<void> }[];
}

/** The tests that belong to a test file of a template. The first one that runs grades the exercise for all. */
export function loadTests(testFile: string): TestGroup[] {
  const exercise = OwnExercise.ofTestFile(testFile);
  const { plan, leftOut, language } = exercise.tests;
  let graded: Promise<Result> | undefined;
  const groups = plan.tabs.map(({ name, items }, tab): TestGroup => ({
    name: harmless(localise(name, language)),
    tests: items.map((item, index) => ({
      name: harmless(`${index + 1}. ${labelOf(item, language)}`),
      async run(context) {
        const isFirst = graded === undefined;
        const result = await (graded ??= exercise.grade());
        if (result.status === "compilation error" && !isFirst) context?.skip();
        requirePass(result, tab, index);
      },
    })),
  }));
  for (const { tab, call } of leftOut) {
    const name = harmless(localise(tab, language));
    if (!groups.some((group) => group.name === name)) groups.push({ name, tests: [] });
    const test = { name: harmless(`${TEMPLATE_WORDS[language].fullJudgeOnly}: ${call}`) };
    groups.find((group) => group.name === name)?.tests.push(test);
  }
  return groups;
}

function requirePass(result: Result, tabIndex: number, index: number): void {
  const tab = result.tabs[tabIndex] as TabResult;
  const item = tab.items[index] as ItemResult;
  if (item.status === "correct") return;
  const isRefused = result.status === "compilation error";
  const alone = isRefused ? result : { ...result, tabs: [{ ...tab, items: [item] }] };
  const isSmallest = result.tabs.flatMap(({ items }) => smallestFirst(items))[0] === item;
  const feedback = fit(alone, { draw: feedbackOf }, { audience: "student", colour: false }).output;
  // A stack would only show the judge.
  throw Object.assign(new Error(safeToLog(feedback, process.env)), { name: "Feedback", stack: "", isSmallest });
}

function feedbackOf(view: View): string {
  const pen = plainPen(view.words);
  const item = view.status === "compilation error" ? undefined : view.tabs[0]?.items[0];
  const status = view.words.status[item?.status ?? view.status];
  return joined([[status], item ? itemLines(item, pen) : [], ...submissionBlocks(view, pen)]);
}
