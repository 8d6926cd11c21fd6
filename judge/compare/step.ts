import type { Localised } from "../base/language.ts";
import type { Expected, Options } from "../plan/plan.ts";
import type { Channel, Status } from "../report/result.ts";
import type { Ending, Outcome, StopCause } from "../run/protocol.ts";
import type { Value } from "../values/value.ts";
import { equal, sameMembers } from "./equal.ts";
import { sameException } from "./exception.ts";
import { sameText } from "./text.ts";

/** An exercise's own check: true accepts, and anything else rejects, with or without a reason. */
export type Check = (actual: Value, expected: Value | undefined) => boolean | Localised;

/** What a step is held to. */
export interface Standard {
  expected: Expected;
  options: Options;
  isProgram: boolean;
  /** Takes the place of comparing the value, or a program's output. */
  check?: Check | undefined;
}

export interface Verdict {
  status: Status;
  channels: ChannelVerdict[];
}

export interface ChannelVerdict {
  channel: Channel;
  accepted: boolean;
  /** The file's path. */
  name?: string;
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
export function judgeStep(standard: Standard, outcome: Outcome): Verdict {
  const { ending } = outcome;
  if (ending.kind === "stopped") return { status: STOP_STATUS[ending.cause], channels: [] };
  if (ending.kind === "missing" || (ending.kind === "exited" && !standard.isProgram))
    return { status: "runtime error", channels: [] };

  const { expected } = standard;
  const ended = standard.isProgram ? judgeExit(expected, outcome) : judgeResult(standard, ending);
  const channels = [...ended, ...judgeOutput(standard, outcome)];
  if (standard.options.pure && outcome.changed) channels.push({ channel: "argument", accepted: false });
  if (channels.every(({ accepted }) => accepted)) return { status: "correct", channels };
  const foreseen =
    ending.kind === "threw"
      ? expected.exception !== undefined && !ending.error.stray
      : expected.exit !== undefined || !standard.isProgram;
  return { status: foreseen || ended.every(({ accepted }) => accepted) ? "wrong" : "runtime error", channels };
}

/** As under Node, an uncaught exception ends a program with code 1. */
export function exitCodeOf({ ending, exitCode }: Outcome): number {
  return ending.kind === "threw" ? 1 : ending.kind === "exited" ? ending.code : (exitCode ?? 0);
}

function judgeExit(expected: Expected, outcome: Outcome): ChannelVerdict[] {
  const { ending } = outcome;
  if (expected.exception)
    return [
      {
        channel: "exception",
        accepted: ending.kind === "threw" && sameException(expected.exception, { ...ending.error, stray: undefined }),
      },
    ];
  const accepted = exitCodeOf(outcome) === (expected.exit ?? 0);
  if (ending.kind === "threw" && !accepted) return [{ channel: "exception", accepted }];
  return accepted && expected.exit === undefined ? [] : [{ channel: "exit", accepted }];
}

function judgeResult({ expected, options, check }: Standard, ending: Ending): ChannelVerdict[] {
  if (ending.kind !== "returned" || expected.exception) {
    const accepted =
      ending.kind === "threw" && expected.exception !== undefined && sameException(expected.exception, ending.error);
    return [{ channel: "exception", accepted }];
  }
  if (check) return [applyCheck("value", check(ending.value, expected.value))];
  return expected.value === undefined
    ? []
    : [{ channel: "value", accepted: sameResult(expected.value, ending.value, options) }];
}

function sameResult(expected: Value, actual: Value, { anyOrder, tolerance }: Options): boolean {
  return anyOrder && Array.isArray(expected) && Array.isArray(actual)
    ? sameMembers(expected, actual, tolerance)
    : equal(expected, actual, tolerance);
}

function judgeOutput({ expected, options, isProgram, check }: Standard, outcome: Outcome): ChannelVerdict[] {
  const channels: ChannelVerdict[] = [];
  const { looseLineEnds } = expected;
  if (isProgram && check) {
    channels.push(applyCheck("stdout", check(outcome.stdout, expected.stdout)));
  } else if (expected.stdout !== undefined) {
    const anyOrder = options.anyOrder && !Array.isArray(expected.value);
    channels.push({
      channel: "stdout",
      accepted: sameText(expected.stdout, outcome.stdout, { looseLineEnds, anyOrder }),
    });
  }
  if (expected.stderr !== undefined)
    channels.push({ channel: "stderr", accepted: sameText(expected.stderr, outcome.stderr, { looseLineEnds }) });
  for (const [name, text] of Object.entries(expected.files ?? {})) {
    const written = outcome.files?.[name];
    channels.push({
      channel: "file",
      name,
      accepted: typeof written === "string" && sameText(text, written, { looseLineEnds }),
    });
  }
  return channels;
}

function applyCheck(channel: Channel, answer: boolean | Localised): ChannelVerdict {
  return { channel, accepted: answer === true, checked: typeof answer === "boolean" ? {} : { reason: answer } };
}
