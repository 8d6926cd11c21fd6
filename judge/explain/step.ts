import { localise } from "../base/language.ts";
import { clip } from "../base/text.ts";
import { equal } from "../compare/equal.ts";
import { exitCodeOf, type ChannelVerdict, type Standard, type Verdict } from "../compare/step.ts";
import { comparable } from "../compare/text.ts";
import { WORDS, type Words } from "../messages/feedback.ts";
import type { Code } from "../model/code.ts";
import type { Outcome } from "../model/outcome.ts";
import type { ChannelResult, Message, StepResult } from "../model/result.ts";
import { show } from "../values/print.ts";
import { kindOf, UNDEFINED } from "../values/value.ts";
import { aligned } from "./align.ts";
import { explainEnding, ownFrames, showException, showThrown, type Setting } from "./ending.ts";
import { explainText, subtleDifference } from "./text-rules.ts";
import { explainValue } from "./value-rules.ts";

export interface Judged {
  call: string;
  standard: Standard;
  outcome: Outcome;
  verdict: Verdict;
  /** Absent for a program, and while loading. */
  code?: Code | undefined;
}

const PASSING_ROOM = 1000;
const FAILING_ROOM = 8000;
const PRINTED_ROOM = 1000;

/** Puts a verdict into words. It never changes the verdict. */
export function explainStep(judged: Judged, setting: Setting): StepResult {
  const { call, standard, outcome, verdict } = judged;
  const words = WORDS[setting.language];
  const failed = verdict.channels.filter(({ accepted }) => !accepted);
  const messages: Message[] = [];
  const explainsEnding =
    verdict.status !== "correct" &&
    (verdict.channels.length === 0 || failed.some(({ channel }) => channel === "exception"));
  if (explainsEnding && !(standard.isProgram && outcome.ending.kind === "exited"))
    messages.push(...explainEnding(outcome.ending, standard.options.limits, setting));
  for (const channel of failed) {
    const reason = channel.checked?.reason;
    const message =
      reason === undefined ? diagnose(channel, judged, words) : { text: localise(reason, setting.language) };
    if (message) messages.push(message);
  }
  for (const [stream, text] of [
    ["stdout", words.printed],
    ["stderr", words.printedErrors],
  ] as const) {
    const isJudged = verdict.channels.some(({ channel }) => channel === stream);
    if (outcome[stream] !== "" && !isJudged)
      messages.push({ text, code: clip(comparable(outcome[stream]), PRINTED_ROOM) });
  }
  // That nothing was printed where nothing may be is not worth a row.
  const shown = verdict.channels.filter(
    ({ channel, accepted }) =>
      !(
        accepted &&
        (channel === "stdout" || channel === "stderr") &&
        outcome[channel] === "" &&
        standard.expected.exact
      ),
  );
  const channels = shown.map((channel) => showChannel(channel, judged, words));
  const result = { call, program: standard.isProgram, status: verdict.status, channels, messages };
  if (verdict.status === "correct") return result;
  const [top] = outcome.ending.kind === "threw" && explainsEnding ? ownFrames(outcome.ending.error, setting) : [];
  return {
    ...result,
    uses: judged.code?.needs,
    thrownAt: top && { file: top.file, line: top.line, column: top.column },
  };
}

export function skippedStep(call: string, program: boolean): StepResult {
  return { call, program, status: "skipped", channels: [], messages: [] };
}

function showChannel(
  { channel, name, accepted, checked }: ChannelVerdict,
  { standard, outcome, code }: Judged,
  words: Words,
): ChannelResult {
  const { expected } = standard;
  const { ending } = outcome;
  const room = accepted ? PASSING_ROOM : FAILING_ROOM;
  const result = (wanted: string, actual: string, label = name): ChannelResult => ({
    channel,
    ...(label !== undefined && { name: label }),
    accepted,
    // Dodona shows only the expected side of what passed, and a check has no single expected result.
    expected: checked ? (accepted ? actual : words.passesCheck) : wanted,
    actual,
  });
  const texts = (wanted: string, actual: string): ChannelResult =>
    accepted
      ? result(clip(comparable(wanted), room), clip(comparable(actual), room))
      : result(...aroundDifference(comparable(wanted), comparable(actual)));
  switch (channel) {
    case "value":
    case "exception": {
      const wanted = expected.exception
        ? showException(expected.exception)
        : expected.value === undefined
          ? words.noException
          : show(expected.value, room);
      if (ending.kind === "threw") return result(wanted, showThrown(ending.error));
      return result(
        wanted,
        ending.kind === "returned" && !standard.isProgram
          ? show(accepted ? ending.value : aligned(ending.value, expected.value), room)
          : words.noException,
      );
    }
    case "stdout":
    case "stderr":
      return texts(expected[channel] ?? "", outcome[channel]);
    case "file":
      return texts(expected.files?.[name ?? ""] ?? "", outcome.files?.[name ?? ""] ?? words.noFile);
    case "exit":
      return result(String(expected.exit ?? 0), String(exitCodeOf(outcome)));
    case "argument": {
      const { index = 0, before = UNDEFINED, after = UNDEFINED } = outcome.changed?.[0] ?? {};
      return result(show(before, room), show(after, room), clip(code?.watched[index] ?? "", 60));
    }
  }
}

/** Shortens two long texts alike, so that where they part stays in view. */
function aroundDifference(expected: string, actual: string): [string, string] {
  let same = 0;
  while (same < expected.length && expected[same] === actual[same]) same++;
  const from =
    same < FAILING_ROOM / 2 || Math.max(expected.length, actual.length) <= FAILING_ROOM ? 0 : same - FAILING_ROOM / 8;
  const excerpt = (text: string): string => (from > 0 ? "…" : "") + clip(text.slice(from), FAILING_ROOM);
  return [excerpt(expected), excerpt(actual)];
}

function diagnose(
  { channel, name = "", checked }: ChannelVerdict,
  { standard, outcome }: Judged,
  words: Words,
): Message | undefined {
  const { expected, options } = standard;
  const { ending } = outcome;
  const returned = ending.kind === "returned" ? ending.value : undefined;
  if (checked) return undefined;
  if (channel === "argument") return { text: words.changesArgument };
  if (channel === "value" && returned !== undefined && expected.value !== undefined) {
    if (expected.pattern?.is === "nothing") return { text: words.unwantedValue };
    if (expected.pattern && kindOf(returned) === "number" && equal(expected.value, returned, options.tolerance))
      return { text: words.wholeOrReal };
    return explainValue(
      {
        expected: expected.value,
        actual: returned,
        stdout: outcome.stdout,
        tolerance: options.tolerance,
        anyOrder: options.anyOrder,
      },
      words,
    );
  }
  if (channel === "exception") {
    if (
      ending.kind === "threw" &&
      ending.error.sort === "string" &&
      ending.error.message === expected.exception?.message
    )
      return { text: words.thrownString };
    if (ending.kind === "threw")
      return expected.exception?.message === undefined
        ? undefined
        : subtleDifference(expected.exception.message, ending.error.message, words);
    return returned !== undefined && kindOf(returned) === "error" ? { text: words.returnsError } : undefined;
  }
  if (ending.kind === "threw") return undefined;
  if ((channel === "stdout" || channel === "stderr") && expected[channel] === "") return { text: words.unwantedOutput };
  if (channel === "stdout" && outcome.stdout === "") {
    const returnsIt =
      (typeof returned === "string" || typeof returned === "number") &&
      comparable(String(returned)) === comparable(expected.stdout ?? "");
    return { text: returnsIt ? words.returnsOutput : words.printsNothing };
  }
  const [wanted, actual] =
    channel === "stdout" || channel === "stderr"
      ? [expected[channel], outcome[channel]]
      : [expected.files?.[name], outcome.files?.[name]];
  return typeof wanted === "string" && typeof actual === "string" ? explainText(wanted, actual, words) : undefined;
}
