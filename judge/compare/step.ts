import type { Localised } from "../base/language.ts";
import { conventionsOf, type Conventions } from "../model/conventions.ts";
import type { Ending, Outcome, StopCause, Thrown } from "../model/outcome.ts";
import type { ExactText, Expected, Options } from "../model/plan.ts";
import type { Channel, Status } from "../model/result.ts";
import { itemsOf, UNDEFINED, type Value } from "../values/value.ts";
import { equal, sameMembers } from "./equal.ts";
import { sameExactText } from "./exact-text.ts";
import { isSlip, sameByClass, sameException } from "./exception.ts";
import { strictly, type Rules } from "./fit.ts";
import { matches } from "./pattern.ts";
import { sameText } from "./text.ts";

/** True accepts, and anything else rejects, with or without a reason. */
export type CheckAnswer = boolean | Localised;
/** An exercise's own check. */
export type Check = (actual: Value, expected: Value | undefined) => Promise<CheckAnswer>;
type Checked = (...values: Parameters<Check>) => CheckAnswer;

/** What a step is held to. */
export interface Standard {
  expected: Expected;
  options: Options;
  /** Absent for our own. */
  conventions?: Conventions | undefined;
  isProgram: boolean;
  /** Takes the place of comparing the value, or a program's output. */
  check?: Check | undefined;
}

export interface Verdict {
  status: Status;
  channels: ChannelVerdict[];
}

export interface ChannelVerdict {
  channel: Exclude<Channel, "type">;
  accepted: boolean;
  /** The file's path. */
  name?: string;
  /** Set when only the way in which the value was given is wrong. */
  flaw?: "promise" | "no promise" | "copy";
  /** Present when a check decided. */
  checked?: { reason?: Localised };
}

const STOP_STATUS: Record<StopCause, Status> = {
  time: "time limit exceeded",
  sleep: "time limit exceeded",
  never: "time limit exceeded",
  total: "time limit exceeded",
  memory: "memory limit exceeded",
  output: "output limit exceeded",
  files: "output limit exceeded",
  crash: "runtime error",
};

/** Decides whether a step is right. Why it is not is for the next stage to say. */
export function judgeStep(standard: Standard & { check?: undefined }, outcome: Outcome): Verdict {
  return decide(standard, outcome);
}

/** For a step that may have a check. That runs elsewhere, so a first round only finds out what it has to be asked. */
export async function judgeWithCheck({ check, ...standard }: Standard, outcome: Outcome): Promise<Verdict> {
  let asked: Parameters<Check> | undefined;
  const unchecked = decide({ ...standard, check: check && ((...values) => Boolean((asked = values))) }, outcome);
  const answer = asked && (await check?.(...asked));
  return answer === undefined ? unchecked : decide({ ...standard, check: () => answer }, outcome);
}

export function isUnchecked(standard: Standard): standard is Standard & { check?: undefined } {
  return standard.check === undefined;
}

type Settled = Omit<Standard, "check"> & { check?: Checked | undefined };

function decide(standard: Settled, outcome: Outcome): Verdict {
  const { ending } = outcome;
  const { expected, isProgram, options } = standard;
  const { missingIsWrong, exitCodesAsInNode, lenientExceptions } = conventionsOf(standard);
  // Where exceptions go by their class, throwing a falsy value only ends the step.
  if (!lenientExceptions && ending.kind === "threw" && ending.error.sort === "falsy" && !ending.error.stray)
    return decide(standard, { ...outcome, ending: { kind: "returned", value: UNDEFINED } });
  if (ending.kind === "stopped") return { status: STOP_STATUS[ending.cause], channels: [] };
  if (ending.kind === "missing")
    return { status: missingIsWrong || expected.exception ? "wrong" : "runtime error", channels: [] };
  if (
    ending.kind === "exited" &&
    !isProgram &&
    (exitCodesAsInNode || (ending.code !== 0 && expected.exit === undefined))
  ) {
    return { status: "runtime error", channels: [] };
  }

  const channels = [
    ...judgeResult(standard, outcome),
    ...judgeExit(standard, outcome),
    ...judgeOutput(standard, outcome),
  ];
  if (options.pure && outcome.changed) channels.push({ channel: "argument", accepted: false });
  const failed = channels.filter(({ accepted }) => !accepted);
  const isAccident = ({ channel, name = "" }: ChannelVerdict): boolean =>
    (channel === "exception" &&
      ending.kind === "threw" &&
      (!expected.exception ||
        ending.error.stray !== undefined ||
        (lenientExceptions && isSlip(expected.exception, ending.error)))) ||
    (channel === "exit" && expected.exit === undefined) ||
    (channel === "file" && !missingIsWrong && typeof outcome.files?.[name] !== "string");
  return { status: failed.length === 0 ? "correct" : failed.some(isAccident) ? "runtime error" : "wrong", channels };
}

/** As under Node, an uncaught exception ends a program with code 1. */
export function exitCodeOf({ ending, exitCode }: Outcome): number {
  return ending.kind === "threw" ? 1 : ending.kind === "exited" ? ending.code : (exitCode ?? 0);
}

export function rulesOf({ options, expected, conventions }: Omit<Standard, "check">): Rules {
  if (conventions) return strictly(options.tolerance);
  return {
    relative: options.tolerance,
    absolute: options.absolute,
    members: expected.members,
    asText: expected.asText,
  };
}

/** What a call that returned is judged on: its value, or the arguments that it has to change. */
export function resultOf({ inPlace }: Expected, { ending, arguments: watched }: Outcome): Value {
  const after = inPlace?.map((wanted) => watched?.findLast(({ index }) => index === wanted)?.after ?? UNDEFINED);
  if (after) return after.length === 1 ? (after[0] as Value) : after;
  return ending.kind === "returned" ? ending.value : UNDEFINED;
}

function judgeResult(standard: Settled, outcome: Outcome): ChannelVerdict[] {
  const { expected, options, check, isProgram } = standard;
  const { ending } = outcome;
  const { lenientExceptions, exitCodesAsInNode } = conventionsOf(standard);
  const { exception } = expected;
  if (exception) {
    const isRight = (error: Thrown): boolean =>
      lenientExceptions
        ? sameException(exception, error, options.exceptions, rulesOf(standard))
        : sameByClass(exception, error);
    return [{ channel: "exception", accepted: ending.kind === "threw" && isRight(ending.error) }];
  }
  if (ending.kind === "threw")
    return isProgram && exitCodesAsInNode && expected.exit === 1 ? [] : [{ channel: "exception", accepted: false }];
  if (isProgram) return [];
  // A call that exits gives no value, not even one that passes for null.
  if (ending.kind === "exited" && (check || expected.value === null)) return [{ channel: "value", accepted: false }];
  const verdict = judgeValue(standard, resultOf(expected, outcome));
  const flaw = verdict?.accepted && ending.kind === "returned" ? flawOf(expected, ending) : undefined;
  return flaw ? [{ channel: "value", accepted: false, flaw }] : verdict ? [verdict] : [];
}

function judgeValue(standard: Settled, value: Value): ChannelVerdict | undefined {
  const { expected, options, check } = standard;
  if (check) return applyCheck("value", check(value, expected.value));
  if (expected.pattern) return { channel: "value", accepted: matches(expected.pattern, value, options.tolerance) };
  if (expected.value === undefined) return undefined;
  const rules = rulesOf(standard);
  const isUnordered = options.anyOrder && Array.isArray(expected.value) && Array.isArray(value);
  const accepted = isUnordered
    ? sameMembers(itemsOf(expected.value), value, rules)
    : equal(expected.value, value, rules);
  return { channel: "value", accepted };
}

function flawOf(expected: Expected, { promise, isThis }: Ending & { kind: "returned" }): ChannelVerdict["flaw"] {
  if (expected.promise === !promise) return promise ? "promise" : "no promise";
  return expected.isThis && !isThis ? "copy" : undefined;
}

function judgeExit(standard: Settled, outcome: Outcome): ChannelVerdict[] {
  const { exit } = standard.expected;
  const { exitCodesAsInNode } = conventionsOf(standard);
  const threw = outcome.ending.kind === "threw";
  if (exit !== undefined)
    return [{ channel: "exit", accepted: exit === (threw && !exitCodesAsInNode ? 0 : exitCodeOf(outcome)) }];
  return standard.isProgram && exitCodesAsInNode && !threw && exitCodeOf(outcome) !== 0
    ? [{ channel: "exit", accepted: false }]
    : [];
}

function judgeOutput({ expected, options, isProgram, check }: Settled, outcome: Outcome): ChannelVerdict[] {
  const channels: ChannelVerdict[] = [];
  const { looseLineEnds, exact } = expected;
  const same = (wanted: string, actual: string, rules: ExactText | undefined, anyOrder = false): boolean =>
    rules ? sameExactText(wanted, actual, rules) : sameText(wanted, actual, { looseLineEnds, anyOrder });
  if (isProgram && check) {
    channels.push(applyCheck("stdout", check(outcome.stdout, expected.stdout)));
  } else if (expected.stdout !== undefined) {
    const anyOrder = options.anyOrder && !Array.isArray(expected.value);
    channels.push({ channel: "stdout", accepted: same(expected.stdout, outcome.stdout, exact?.stdout, anyOrder) });
  }
  if (expected.stderr !== undefined)
    channels.push({ channel: "stderr", accepted: same(expected.stderr, outcome.stderr, exact?.stderr) });
  for (const [name, text] of Object.entries(expected.files ?? {})) {
    const written = outcome.files?.[name];
    channels.push({
      channel: "file",
      name,
      accepted: typeof written === "string" && same(text, written, exact?.files),
    });
  }
  return channels;
}

function applyCheck(channel: ChannelVerdict["channel"], answer: CheckAnswer): ChannelVerdict {
  return { channel, accepted: answer === true, checked: typeof answer === "boolean" ? {} : { reason: answer } };
}
