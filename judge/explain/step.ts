import { localise } from "../base/language.ts";
import { clip } from "../base/text.ts";
import { fieldsOf } from "../compare/exception.ts";
import { exitCodeOf, resultOf, rulesOf, type ChannelVerdict, type Standard, type Verdict } from "../compare/step.ts";
import { comparable } from "../compare/text.ts";
import { WORDS, type Words } from "../messages/feedback.ts";
import type { Code } from "../model/code.ts";
import { RAISED_BY_NOTATION, type Outcome } from "../model/outcome.ts";
import type { ChannelResult, Message, StepResult } from "../model/result.ts";
import { show } from "../values/print.ts";
import { UNDEFINED } from "../values/value.ts";
import { aligned, withDictsAs } from "./align.ts";
import { showBeside } from "./beside.ts";
import { explainEnding, ownFrames, showException, showThrown, type Setting } from "./ending.ts";
import { changedArguments, explainException, explainResult } from "./result.ts";
import { explainText } from "./text-rules.ts";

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
    // All comparisons come before all remarks, so among several a remark says which one it is about.
    const about =
      failed.length > 1 && Object.hasOwn(words.about, channel.channel) && words.about[channel.channel as "file"];
    const label = [about, channel.name].filter(Boolean).join(" ");
    if (message) messages.push(about ? { ...message, text: `${label}: ${message.text}` } : message);
  }
  const isString = outcome.ending.kind === "threw" && outcome.ending.error.sort === "string";
  if (isString && verdict.status === "correct" && standard.expected.exception?.name && !standard.conventions)
    messages.push({ text: words.stringPasses });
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
        (standard.expected.exact || !standard.isProgram)
      ),
  );
  const channels = shown.map((channel) => showChannel(channel, judged, words));
  const result = { call, program: standard.isProgram, status: verdict.status, channels, messages };
  if (verdict.status === "correct") return result;
  const [top] = outcome.ending.kind === "threw" && explainsEnding ? ownFrames(outcome.ending.error, setting) : [];
  return {
    ...result,
    uses: judged.code?.needs,
    isMissing: outcome.ending.kind === "missing" || undefined,
    thrownAt: top && { file: top.file, line: top.line, column: top.column },
  };
}

export function skippedStep(call: string, program: boolean): StepResult {
  return { call, program, status: "skipped", channels: [], messages: [] };
}

function showChannel(
  { channel, name, accepted, checked, flaw }: ChannelVerdict,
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
      const exception =
        standard.options.exceptions === "class" ? { ...expected.exception, message: undefined } : expected.exception;
      const wanted = expected.exception
        ? showException(exception ?? {})
        : expected.value === undefined
          ? words.noException
          : show(withDictsAs(expected.value, resultOf(expected, outcome)), room);
      if (ending.kind === "threw" && ending.error.code === RAISED_BY_NOTATION && !accepted)
        return result(wanted, words.cannotGoOn(clip(ending.error.message, 500)));
      if (ending.kind === "threw") {
        const { error } = ending;
        const thrown = showThrown(error, fieldsOf(exception ?? {}, error)[1]);
        return result(wanted, error.stray ? thrown.replace("Uncaught", words.unhandled[error.stray]) : thrown);
      }
      if (ending.kind !== "returned" || standard.isProgram) return result(wanted, words.noException);
      const value = resultOf(expected, outcome);
      const given = accepted ? value : aligned(value, expected.value);
      const [left, actual] =
        accepted || flaw || expected.exception || expected.value === undefined
          ? [wanted, show(given, room)]
          : showBeside(withDictsAs(expected.value, value), given, room, rulesOf(standard));
      if (flaw === "promise") return result(left, `Promise { ${actual} }`);
      if (flaw === "no promise") return result(`Promise { ${left} }`, actual);
      if (flaw === "copy") return result("this", actual);
      return expected.inPlace
        ? { ...result(left, actual, clip(changedArguments(standard, code), 60)), channel: "argument" }
        : result(left, actual);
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

function diagnose(verdict: ChannelVerdict, { standard, outcome, code }: Judged, words: Words): Message | undefined {
  const { channel, name = "", checked } = verdict;
  const { expected } = standard;
  const { ending } = outcome;
  const returned = ending.kind === "returned" ? ending.value : undefined;
  if (checked) return undefined;
  if (channel === "argument") return { text: words.changesArgument };
  if (channel === "value") return explainResult(standard, outcome, verdict, code, words);
  if (channel === "exception") return explainException(standard, outcome, words);
  if (ending.kind === "threw") return undefined;
  if ((channel === "stdout" || channel === "stderr") && expected[channel] === "" && /^\r?\n$/.test(outcome[channel]))
    return { text: words.emptyLine };
  if ((channel === "stdout" || channel === "stderr") && expected[channel] === "")
    return { text: standard.isProgram || standard.conventions ? words.unwantedOutput : words.staysSilent };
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
