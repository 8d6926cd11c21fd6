import { hasFailed, type StepStatus } from "../../model/result.ts";
import { escapeMarkup } from "../html/escape.ts";
import { tabLabel, tallyLabel, verdictLabel } from "../labels.ts";
import { itemLines } from "../text/item.ts";
import { joined, messageLines, plainPen } from "../text/pen.ts";
import { submissionBlocks } from "../text/summary.ts";
import type { ItemView, Renderer, TabView, View } from "../view/view.ts";

interface Suite {
  name: string;
  properties: Record<string, number>;
  cases: Case[];
}

interface Case {
  name: string;
  status: StepStatus;
  /** Why it did not pass; for one that did, what else there is to say. */
  text: string;
}

export const junit: Renderer = {
  draw(view) {
    const suites = view.tabs.map((tab, index) => suiteOf(tab, index + 1, view));
    const remarks = joined(submissionBlocks(view, plainPen(view.words)));
    // GitLab shows nothing outside a test case, and a skipped one does not fail.
    const silent = !suites.some(({ cases }) => cases.some(hasFailed));
    const blocked = view.status === "compilation error" || view.status === "internal error";
    const needsCase = hasFailed(view) && (silent || blocked);
    if (needsCase) {
      const text = `${verdictLabel(view)}\n\n${remarks}`.trimEnd();
      const cases = [{ name: `0 ${view.words.submission}`, status: view.status, text }];
      suites.unshift({ name: view.words.submission, properties: {}, cases });
    }
    return [
      '<?xml version="1.0" encoding="UTF-8"?>',
      `<testsuites${attributes({ name: view.exercise, ...counts(suites.flatMap(({ cases }) => cases)) })}>`,
      ...suites.map((suite, index) => suiteXml(suite, view, index === 0 && !needsCase ? remarks : "")),
      "</testsuites>\n",
    ].join("\n");
  },
};

// GitLab merges tests whose names differ only in punctuation, so each name starts with numbers of its own.
function suiteOf(tab: TabView, number: number, view: View): Suite {
  const { words } = view;
  const cases = tab.items.map((item): Case => {
    const name = `${number}.${item.number} ${item.label}`;
    return { name, status: item.status, text: itemText(item, view) };
  });
  if (tab.redacted || tab.note) {
    const unlisted = tab.total - tab.passed - cases.filter(({ status }) => status !== "correct").length;
    const text = `${tallyLabel(tab, words)} ${tab.note ?? words.hiddenTab}`;
    cases.push({ name: `${number} ${tabLabel(tab, words)}`, status: unlisted > 0 ? "wrong" : "correct", text });
  }
  return { name: tab.name, properties: { passed: tab.passed, total: tab.total, ...tab.score }, cases };
}

function itemText(item: ItemView, { words }: View): string {
  const pen = plainPen(words);
  if (hasFailed(item)) return joined([[words.status[item.status]], itemLines(item, pen)]);
  const messages = [...item.steps.flatMap((step) => step.messages), ...item.messages];
  return joined(messages.map((message) => messageLines(message, pen)));
}

function outcomeOf(status: StepStatus): "failure" | "error" | "skipped" | undefined {
  return status === "correct" ? undefined : status === "wrong" ? "failure" : status === "skipped" ? "skipped" : "error";
}

function counts(cases: Case[]): Record<string, number> {
  const count = (outcome: string): number => cases.filter(({ status }) => outcomeOf(status) === outcome).length;
  return { tests: cases.length, failures: count("failure"), errors: count("error"), skipped: count("skipped") };
}

function suiteXml({ name, properties, cases }: Suite, { exercise, words }: View, output: string): string {
  const listed = Object.entries(properties).map(([key, value]) => `<property${attributes({ name: key, value })}/>`);
  const tests = cases.map((test) => {
    const outcome = outcomeOf(test.status);
    const start = `    <testcase${attributes({ classname: `${exercise}.${name}`, name: test.name })}`;
    if (outcome === undefined) return test.text ? `${start}>${systemOut(test.text)}</testcase>` : `${start}/>`;
    const message = attributes({ message: words.status[test.status] });
    return `${start}><${outcome}${message}>${escapeXml(test.text)}</${outcome}></testcase>`;
  });
  return [
    `  <testsuite${attributes({ name, ...counts(cases) })}>`,
    ...(listed.length > 0 ? [`    <properties>${listed.join("")}</properties>`] : []),
    ...tests,
    ...(output ? [`    ${systemOut(output)}`] : []),
    "  </testsuite>",
  ].join("\n");
}

function systemOut(text: string): string {
  return `<system-out>${escapeXml(text)}</system-out>`;
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`)
    .join("");
}

/** GitLab looks for attachments after it has parsed the XML, so an entity would not hide one. */
function escapeXml(text: string): string {
  return escapeMarkup(text.replace(/\[\[(?=ATTACHMENT\|)/gi, "[[ "));
}
