import type { Words } from "../messages/report.ts";
import type {
  Annotation,
  Audience,
  Cause,
  Channel,
  Message,
  Result,
  Score,
  Status,
  StepResult,
  StepStatus,
} from "../model/result.ts";
import { channelLabel, inputLabel, verdictLabel } from "./labels.ts";
import type { Standing } from "./standing.ts";
import { fit } from "./view/fit.ts";
import type { ItemView, Renderer, TabView, View } from "./view/view.ts";

/** Valid as Dodona's full feedback format, and against schemas/report.schema.json. */
export interface Report {
  formatVersion: 1;
  exercise: string;
  accepted: boolean;
  status: Status;
  description: string;
  score: Score;
  standing?: Standing;
  seed: number;
  isolation: "os" | "node";
  messages: ReportMessage[];
  annotations: ReportAnnotation[];
  groups: ReportTab[];
  timings?: Record<string, number>;
}

export interface ReportMessage {
  format: "plain" | "code";
  description: string;
}

/** Rows and columns count from 0. */
export interface ReportAnnotation {
  file: string;
  row: number;
  column: number;
  type: Annotation["type"];
  text: string;
}

export interface ReportTab {
  description: string;
  hidden: boolean;
  permission?: "staff";
  score: Score;
  passed: number;
  total: number;
  badgeCount: number;
  messages?: ReportMessage[];
  groups: ReportItem[];
}

/** A case or a property. */
export interface ReportItem {
  description: ReportMessage;
  accepted: boolean;
  messages?: ReportMessage[];
  groups: ReportStep[];
}

export interface ReportStep {
  description: ReportMessage;
  accepted: boolean;
  status: StepStatus;
  cause?: ReportCause;
  messages?: ReportMessage[];
  tests: ReportTest[];
}

/** The place in the submission that most likely explains a failure. Rows and columns count from 0. */
export interface ReportCause extends Omit<ReportAnnotation, "type"> {
  fix?: string;
}

export interface ReportTest {
  description: ReportMessage;
  channel: Channel;
  accepted: boolean;
  expected: string;
  generated: string;
}

export const json: Renderer = { draw: (view) => jsonLine(reportOf(view)) };

export function toReport(result: Result, audience: Audience): Report {
  return reportOf(fit(result, json, { audience, colour: false }).view);
}

/** One line of JSON. GitHub Actions would act on `##[` anywhere in a line, and Dodona cuts its input at `} {`. */
export function jsonLine(value: unknown): string {
  const line = JSON.stringify(value).replaceAll("##[", "#\\u0023[");
  return `${line.replace(/\}(?=\s*\{)/g, "\\u007d")}\n`;
}

export function reportOf(view: View): Report {
  return {
    formatVersion: 1,
    exercise: view.exercise,
    accepted: view.status === "correct",
    status: view.status,
    description: verdictLabel(view),
    score: { earned: view.score.earned, possible: view.score.possible },
    ...(view.standing && { standing: view.standing }),
    seed: view.seed,
    isolation: view.isolation,
    messages: view.messages.flatMap(messageOf),
    annotations: view.annotations.map(({ file, line, column, type, text }) => {
      return { file, row: Math.max(0, line - 1), column: Math.max(0, column - 1), type, text };
    }),
    groups: view.tabs.map((tab) => tabOf(tab, view.words)),
    ...(view.timings && { timings: view.timings }),
  };
}

function tabOf(tab: TabView, words: Words): ReportTab {
  return {
    description: tab.name,
    hidden: tab.hidden,
    ...(tab.hidden && !tab.redacted && { permission: "staff" }),
    score: { earned: tab.score.earned, possible: tab.score.possible },
    passed: tab.passed,
    total: tab.total,
    badgeCount: tab.total - tab.passed,
    ...ifAny(tab.note ? [{ text: tab.note }] : []),
    groups: tab.items.map((item) => itemOf(item, words)),
  };
}

function itemOf(item: ItemView, words: Words): ReportItem {
  const inputs = item.inputs.map((input) => ({ text: `${inputLabel(input, words)}:`, code: input.text }));
  return {
    description: plain(item.label),
    accepted: item.status === "correct",
    ...ifAny([...inputs, ...item.messages]),
    groups: item.steps.map((step) => stepOf({ ...step, call: step.call || item.label }, words)),
  };
}

function stepOf(step: StepResult, words: Words): ReportStep {
  return {
    description: { format: "code", description: step.call },
    accepted: step.status === "correct",
    status: step.status,
    ...(step.cause && { cause: causeOf(step.cause) }),
    ...ifAny(step.messages),
    tests: step.channels.map((test) => ({
      description: plain(channelLabel(test, words)),
      channel: test.channel,
      accepted: test.accepted,
      expected: test.expected,
      generated: test.actual,
    })),
  };
}

function causeOf({ file, line, column, text, fix }: Cause): ReportCause {
  return { file, row: line - 1, column: column - 1, text, ...(fix && { fix }) };
}

function ifAny(messages: Message[]): { messages?: ReportMessage[] } {
  return messages.length > 0 ? { messages: messages.flatMap(messageOf) } : {};
}

function messageOf({ text, code }: Message): ReportMessage[] {
  return code === undefined ? [plain(text)] : [plain(text), { format: "code", description: code }];
}

function plain(description: string): ReportMessage {
  return { format: "plain", description };
}
