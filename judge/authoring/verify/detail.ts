import { clip } from "../../base/text.ts";
import type { Input, StepResult } from "../../model/result.ts";
import { thirdPerson } from "./third-person.ts";

const ROOM = 600;

/** A failed step, for the author of the exercise. */
export function detailOf(step: StepResult, inputs: readonly Input[]): string {
  const labelled = (label: string, text: string): string =>
    label.padEnd(10) + clip(text.trimEnd() || "(nothing)", ROOM).replaceAll("\n", `\n${" ".repeat(10)}`);
  return [
    ...(step.call ? [labelled("call", step.call)] : []),
    ...inputs.map(({ name, text }) => labelled(`${name ?? "stdin"} `, text)),
    ...step.channels
      .filter(({ accepted }) => !accepted)
      .flatMap(({ channel, name, expected, actual }) => [
        ...(channel === "value" || channel === "exception" ? [] : [labelled("on", name ?? channel)]),
        labelled("expected", expected),
        labelled("got", actual),
      ]),
    ...step.messages.flatMap(({ text, code }) => [thirdPerson(text), ...(code ? [clip(code, ROOM)] : [])]),
  ].join("\n");
}
