import { harmless } from "../../base/text.ts";
import type { Example, ExampleStep } from "../../model/example.ts";
import type { Notation } from "../../notations/brackets.ts";
import { promptsOf } from "./calls.ts";
import { writeExpected } from "./expected.ts";
import { expectedText, indent, listItem, yamlName, yamlString, yamlText, yamlTexts } from "./yaml.ts";

/*
 * Writes what planning reads. Every function in this folder gives undefined for what the notation cannot say.
 * Python has one spelling for null and undefined, for a number and a BigInt, and for a Map and an object. There the
 * reference's types decide what is read back, so a caller that must be sure plans the text again.
 */

/** More keys of a case, such as its options. Those without a value are left out. */
export type Keys = Record<string, string | number | boolean | object | undefined>;

/** A case as an item of a YAML list, from its `- ` on, without a last newline. */
export function writeCase(
  { steps, files = {}, stdin, args }: Example,
  notation: Notation,
  more: Keys = {},
): string | undefined {
  const last = steps.at(-1);
  if (!last || steps.some((step) => step !== last && step.expected.files)) return undefined;
  if (Object.values(files).some((content) => typeof content !== "string")) return undefined;
  const input = [
    ...yamlTexts("files", files as Record<string, string>),
    ...(stdin ? yamlText("stdin", stdin) : []),
    ...(args?.length ? [`args: [${args.map(yamlString).join(", ")}]`] : []),
  ];
  const rest = [
    ...yamlTexts("writes", last.expected.files ?? {}, last.ask?.files),
    ...Object.entries(more).flatMap(([key, value]) =>
      value === undefined || value === ""
        ? []
        : `${key}: ${typeof value === "string" ? yamlName(value) : JSON.stringify(value)}`,
    ),
  ];
  if (steps.length === 1 && last.call === undefined) {
    const channels = programChannels(last);
    return channels && listItem([...input, ...channels, ...rest]);
  }
  const written = steps.map((step) => (step.call === undefined ? undefined : writeStep(step, notation)));
  if (written.includes(undefined)) return undefined;
  const transcript = written.flatMap((lines) => lines ?? []);
  if (input.length + rest.length === 0) return listItem(["|", ...transcript]);
  return listItem(["transcript: |", ...transcript.map(indent), ...input, ...rest]);
}

/** The prompts and the lines under the last. */
export function writeStep(step: ExampleStep, notation: Notation): string[] | undefined {
  const prompts = promptsOf(step, notation);
  const below = writeExpected(step.expected, notation);
  if (!prompts || !below || prompts.some((code) => harmless(code) !== code)) return undefined;
  const question = step.ask?.result || step.ask?.value ? ["?"] : [];
  return [...prompts.flatMap((code) => writePrompt(code, notation)), ...below, ...question];
}

export function writePrompt(code: string, notation: Notation): string[] {
  const prompt = notation === "python" ? ">>> " : "> ";
  return code.split("\n").map((line, index) => `${index === 0 ? prompt : "... "}${line}`.trimEnd());
}

function programChannels({ expected, ask = {} }: ExampleStep): string[] | undefined {
  const { value, exception, exit, files, looseLineEnds } = expected;
  if (value !== undefined || exception) return undefined;
  const lines = (["stdout", "stderr"] as const).flatMap((key) => {
    const text = expected[key];
    if (ask[key]) return `${key}: "?"`;
    return text === undefined ? [] : yamlText(key, expectedText(text), looseLineEnds === true);
  });
  if (ask.exit) return [...lines, 'exit: "?"'];
  return exit !== undefined || (lines.length === 0 && !files && !ask.files) ? [...lines, `exit: ${exit ?? 0}`] : lines;
}
