import type { Language } from "../../base/language.ts";
import { clip, harmless } from "../../base/text.ts";
import { WORDS, type Words } from "../../messages/report.ts";
import type { Status } from "../../model/result.ts";
import { jsonLine, type ReportItem, type ReportMessage, reportOf, type ReportStep, type ReportTab } from "../json.ts";
import { scoreLabel, tallyLabel, verdictLabel } from "../labels.ts";
import { statusForStudents } from "../view/redact.ts";
import type { Renderer, TabView } from "../view/view.ts";

/** Dodona fails on a key that it does not know, so every command is written out key by key. */
type Command = { command: string } & Record<string, unknown>;

const SUMMARY_LENGTH = 250;
const FAULT_LENGTH = 20_000;

/** The partial format. Students read it whatever the audience; staff get a tab of their own for each hidden one. */
export const dodona: Renderer = {
  draw(view) {
    const { words } = view;
    const { messages, annotations, groups } = reportOf(view);
    const status = statusForStudents(view);
    return stream(status, verdictLabel({ ...view, status }), [
      say(`${words.score}: ${scoreLabel(view.score)}`),
      ...messages.map(append),
      ...annotations.map(({ row, column, type, text }) => ({ command: "annotate-code", row, column, type, text })),
      ...groups.flatMap((group, index) => {
        const tab = view.tabs[index] as TabView;
        if (!tab.hidden) return tabCommands(group, words);
        const forStaff = { ...group, description: `${tab.name} (${words.forStaff})` };
        return [...hiddenTabCommands(tab, words), ...(tab.redacted ? [] : tabCommands(forStaff, words))];
      }),
    ]);
  },
};

/** A complete stream for a fault of the judge or the exercise. Only staff can read `details`. */
export function dodonaFault(details: string, language: Language): string {
  const words = WORDS[language];
  const message = { format: "code", description: harmless(clip(details, FAULT_LENGTH)), permission: "staff" };
  return stream("internal error", words.status["internal error"], [
    say(words.fault),
    { command: "append-message", message },
  ]);
}

// The closing status replaces the one that Dodona worked out, to which staff tabs have added.
function stream(status: Status, summary: string, body: Command[]): string {
  const verdict = { accepted: status === "correct", status: { enum: status, human: clip(summary, SUMMARY_LENGTH) } };
  return [{ command: "start-judgement" }, ...body, { command: "close-judgement", ...verdict }].map(jsonLine).join("");
}

function hiddenTabCommands(tab: TabView, words: Words): Command[] {
  return [
    { command: "start-tab", title: tab.name },
    { command: "start-context" },
    { command: "start-testcase", description: { format: "plain", description: tallyLabel(tab, words) } },
    say(words.hiddenTab),
    { command: "close-testcase", accepted: tab.status === "correct" },
    { command: "close-context", accepted: tab.status === "correct" },
    { command: "close-tab", badgeCount: tab.total - tab.passed },
  ];
}

function tabCommands(
  { description, permission, badgeCount, messages = [], groups }: ReportTab,
  words: Words,
): Command[] {
  return [
    { command: "start-tab", title: description, permission },
    ...messages.map(append),
    ...groups.flatMap((item) => contextCommands(item, words)),
    { command: "close-tab", badgeCount },
  ];
}

function contextCommands({ description, accepted, messages = [], groups }: ReportItem, words: Words): Command[] {
  return [
    { command: "start-context", description },
    ...groups.flatMap((step) => testcaseCommands(step, words)),
    ...messages.map(append),
    { command: "close-context", accepted },
  ];
}

function testcaseCommands(
  { description, accepted, status, messages = [], tests }: ReportStep,
  words: Words,
): Command[] {
  const failure = status === "correct" || status === "skipped" ? "wrong" : status;
  return [
    { command: "start-testcase", description },
    ...tests.flatMap((test) => [
      { command: "start-test", description: test.description, expected: test.expected, channel: test.channel },
      { command: "close-test", generated: test.generated, status: { enum: test.accepted ? "correct" : failure } },
    ]),
    // A testcase has no status of its own.
    ...(accepted || status === "wrong" ? [] : [say(words.status[status])]),
    ...messages.map(append),
    { command: "close-testcase", accepted },
  ];
}

function append(message: ReportMessage): Command {
  return { command: "append-message", message };
}

function say(description: string): Command {
  return append({ format: "plain", description });
}
