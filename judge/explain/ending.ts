import type { Language } from "../base/language.ts";
import { nearest } from "../base/nearest.ts";
import { clip, codeFrame } from "../base/text.ts";
import { nameOf, overflowsStack, recursTooDeep } from "../compare/exception.ts";
import type { NearMiss } from "../compile/program.ts";
import type { SourceMaps } from "../compile/source-maps.ts";
import { WORDS, type Words } from "../messages/feedback.ts";
import { duration, size } from "../messages/units.ts";
import { type Ending, type Frame, type StopCause, type Thrown } from "../model/outcome.ts";
import type { ExpectedException, Limits } from "../model/plan.ts";
import type { Message } from "../model/result.ts";
import { clockLimitMs } from "../run/meter.ts";
import { MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES } from "../run/protocol.ts";
import { showInline } from "../values/print.ts";
import { keysOf, type Value } from "../values/value.ts";
import { explainImport, explainNearMiss } from "./compilation.ts";
import { explainNewerFeature } from "./newer.ts";

/** What explanations need to know about one grading. */
export interface Setting {
  language: Language;
  sources: Record<string, string>;
  sourceMaps: SourceMaps;
  nearMisses: readonly NearMiss[];
  totalMs: number;
  /** The names that the exercise asks for, which are no misspelling of one another. */
  wanted: readonly string[];
  /** Those that it may import. */
  packages?: readonly string[] | undefined;
}

const MAX_FRAMES_SHOWN = 5;

export function showException({ name, message, fields }: ExpectedException): string {
  const text = `Uncaught ${[name, message && clip(message, 2000)].filter(Boolean).join(": ")}`.trimEnd();
  return fields && keysOf(fields).length > 0 ? `${text} ${showInline(fields, 500)}` : text;
}

export function showThrown(thrown: Thrown, fields?: Value): string {
  return showException({ name: nameOf(thrown), message: thrown.message, fields });
}

/** Why a step did not simply return. */
export function explainEnding(ending: Ending, limits: Limits, setting: Setting): Message[] {
  const words = WORDS[setting.language];
  switch (ending.kind) {
    case "returned":
      return [];
    case "stopped":
      return [{ text: explainStop(ending.cause, limits, setting.totalMs, words) }];
    case "exited":
      return [{ text: words.exited(ending.code) }];
    case "missing": {
      const near = nearest(
        ending.name,
        ending.known.filter((name) => !setting.wanted.includes(name)),
      );
      return [{ text: near === undefined ? words.missing(ending.name) : words.misspelled(ending.name, near) }];
    }
    case "threw": {
      const advice = adviceOn(ending.error, setting, words);
      const stack = showStack(ending.error, setting);
      return [...(advice ? [{ text: advice }] : []), ...(stack ? [{ text: words.thrownAt, code: stack }] : [])];
    }
  }
}

function explainStop(cause: StopCause, limits: Limits, totalMs: number, words: Words): string {
  const texts: Record<StopCause, string> = {
    time: words.time(duration(limits.timeMs)),
    sleep: words.sleep(duration(clockLimitMs(limits.timeMs))),
    never: words.never,
    memory: words.memory(size(limits.memoryBytes)),
    output: words.output(size(limits.outputBytes)),
    files: words.files(size(MAX_WRITTEN_BYTES), MAX_WRITTEN_FILES),
    crash: words.crash,
    total: words.total(duration(totalMs)),
  };
  return texts[cause];
}

function adviceOn(error: Thrown, { nearMisses, packages }: Setting, words: Words): string | undefined {
  const near = nearMisses.find(({ specifier }) => error.message === `Cannot find module '${specifier}'`);
  if (near) return explainNearMiss(near, words);
  const unlisted =
    packages && error.code?.endsWith("MODULE_NOT_FOUND")
      ? /^Cannot find module '([^.].*)'$/.exec(error.message)?.[1]
      : undefined;
  if (unlisted !== undefined) return explainImport(unlisted, packages, words);
  const newer = explainNewerFeature(error, words);
  if (newer) return newer;
  if (error.stray) return words[error.stray];
  if (overflowsStack(error)) return error.isShallow ? words.shallowOverflow : words.recursion;
  return error.code === "ERR_ACCESS_DENIED" ? words.denied : undefined;
}

/** Those in the student's own files, at their places in the source. */
export function ownFrames(error: Thrown, { sources, sourceMaps }: Setting): Frame[] {
  let frames = error.frames
    .filter(({ file }) => Object.hasOwn(sources, file))
    .map((frame) => ({ ...frame, ...sourceMaps.original(frame.file, frame) }));
  if (recursTooDeep(error)) {
    // Where the stack runs out varies from run to run; the calls that repeat do not.
    const keys = frames.map((frame) => JSON.stringify(frame));
    const repeating = frames.filter(
      (_, index) => keys.indexOf(keys[index] as string) === index && keys.lastIndexOf(keys[index] as string) > index,
    );
    frames = repeating.sort((a, b) => a.line - b.line || a.column - b.column);
  }
  return frames;
}

function showStack(error: Thrown, setting: Setting): string | undefined {
  const frames = ownFrames(error, setting);
  const [top] = frames;
  if (!top) return undefined;
  const rows = frames
    .slice(0, MAX_FRAMES_SHOWN)
    .map(({ name, file, line, column }) =>
      name ? `at ${name} (${file}:${line}:${column})` : `at ${file}:${line}:${column}`,
    );
  return [...rows, codeFrame(setting.sources[top.file] ?? "", top.line, top.column)].join("\n");
}
