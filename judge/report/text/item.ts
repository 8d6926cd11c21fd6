import { hasFailed, type StepResult } from "../../model/result.ts";
import { inputLabel, lineLabel } from "../labels.ts";
import type { CauseView, ItemView, StepView } from "../view/view.ts";
import { comparisonLines } from "./comparison.ts";
import { blockLines, indent, messageLines, paragraphs, type Pen } from "./pen.ts";

const FAILED_STEPS = 3;
const EARLIER_STEPS = 50;

/** Why a case or property did not pass: its inputs, its calls up to each failure, and what came of them. */
export function itemLines(item: ItemView, pen: Pen): string[] {
  const { words, paint } = pen;
  const blocks = item.inputs.map((input) => [
    `${inputLabel(input, words)}:`,
    ...indent(input.text === "" ? [paint.dim(words.nothing)] : blockLines(input.text, pen)),
  ]);
  const failed = item.steps.flatMap((step, index) => (hasFailed(step) ? [index] : []));
  const ends = failed.length > 0 ? failed.slice(0, FAILED_STEPS) : [item.steps.length - 1];
  const told = new Set<string>();
  let from = 0;
  for (const end of ends) {
    const steps = item.steps.slice(from, end + 1);
    blocks.push(callLines(steps, pen), ...outcomeBlocks(steps, told, pen));
    from = end + 1;
  }
  if (failed.length > FAILED_STEPS) blocks.push([paint.dim(words.moreFailures(failed.length - FAILED_STEPS))]);
  return paragraphs([...blocks, ...item.messages.map((message) => messageLines(message, pen))]);
}

/** Bare statements, so that they can be pasted. */
function callLines(all: StepResult[], { words, paint }: Pen): string[] {
  if (all.every(({ call }) => call === "")) return [];
  const steps = all.slice(-EARLIER_STEPS - 1);
  const lines = steps.flatMap(({ call, program }, index) => {
    const next = steps[index + 1];
    const runsOn = next !== undefined && /^[([`+\-/]/.test(next.call) && !call.endsWith(";");
    const text = program ? `$ ${call}` : runsOn ? `${call};` : call;
    return next ? text.split("\n") : text.split("\n").map(paint.bold);
  });
  return steps.length < all.length
    ? [paint.dim(`// ${words.stepsLeftOut(all.length - steps.length)}`), ...lines]
    : lines;
}

function outcomeBlocks(steps: StepView[], told: Set<string>, pen: Pen): string[][] {
  const last = steps.at(-1);
  if (!last) return [];
  const comparisons = last.channels.filter(({ accepted }) => !accepted).map((test) => comparisonLines(test, pen));
  const { cause } = last;
  const isNew = cause && last.status !== "skipped" && told.size < told.add(lineLabel(cause)).size;
  // A stack ends in a frame of its own.
  const stack = last.messages.some(({ code }) => code !== undefined) ? last.thrownAt : undefined;
  const isFramed = cause && stack && lineLabel(stack) === lineLabel(cause);
  const own = isNew ? causeLines(isFramed ? { ...cause, frame: undefined } : cause, pen) : [];
  return [...comparisons, ...last.messages.map((message) => messageLines(message, pen)), own];
}

export function causeLines(cause: CauseView, pen: Pen): string[] {
  const { words, paint } = pen;
  const { text, frame, values = [], fix } = cause;
  const [first, ...rest] = messageLines({ text, code: frame }, pen);
  const width = Math.max(0, ...values.map(([name]) => name.length));
  const rows = values.map(([name, value]) => `${name.padEnd(width)} = ${value}`);
  return [
    `${paint.bold(paint.yellow(lineLabel(cause)))}: ${first}`,
    ...rest,
    ...(rows.length > 0 ? indent([paint.dim(words.lastValues(cause.line)), ...indent(rows)]) : []),
    ...(fix ? indent(messageLines({ text: `${words.fix}: ${fix}` }, pen)) : []),
  ];
}
