import type { Example } from "../../model/example.ts";
import type { Case, Sequence, Step } from "../../model/plan.ts";
import { hasSource } from "../../values/print.ts";
import { classOf, contains } from "../../values/value.ts";
import type { Answered } from "../kind.ts";
import { shownCase, type Run } from "./run.ts";

const PUBLISHED = 2;
const PUBLISHED_STEPS = 10;
const MAX_PUBLISHED = 8;

/** Only the last step is held to its value, as the others passed. An exception has to be expected wherever it comes. */
export function exampleOf(item: Sequence, { draws, answers }: Run): Example {
  const steps = shownCase(item, draws).steps.map(({ shown }, index) => {
    const { seen: _, ...expected } = answers[index] ?? {};
    if (index < draws.length - 1)
      return { call: shown, expected: expected.exception ? { exception: expected.exception } : {} };
    const { value = null } = expected;
    const canBeWritten = hasSource(value) && !contains(value, (part) => classOf(part) !== undefined);
    return canBeWritten ? { call: shown, expected } : { call: shown, expected: {}, ask: { result: true as const } };
  });
  return { steps };
}

/** The start of a few runs, and those that have to go further to catch a bug. */
export function publishSequence(
  { item, answer: runs, probes }: Answered<Sequence, Run[]>,
  needed: readonly number[][] = [],
): Case[] {
  const size = item.length + 1;
  const lengths = new Map(runs.slice(0, PUBLISHED).map((_, run) => [run, Math.min(size, PUBLISHED_STEPS)]));
  for (const steps of needed.toSorted((a, b) => a.length - b.length)) {
    const isCaught = steps.some((step) => step % size < (lengths.get(Math.floor(step / size)) ?? 0));
    const [earliest] = steps.toSorted((a, b) => (a % size) - (b % size));
    if (earliest !== undefined && !isCaught && lengths.size < MAX_PUBLISHED)
      lengths.set(Math.floor(earliest / size), (earliest % size) + 1);
  }
  const cases = [...lengths].map(([run, length]): Case => {
    const shown = shownCase(item, (runs[run] as Run).draws.slice(0, length));
    const filledIn = ({ shown: text, code, values }: Step, index: number): Step => {
      // Only the values that the step reads: another could be the answer that the input was built from.
      const given = Object.entries(values?.given ?? {}).filter(([name]) => code?.reads.includes(name));
      return {
        line: 0,
        shown: text,
        code,
        values: { given: Object.fromEntries(given) },
        expected: probes[run]?.standards[index]?.expected ?? {},
      };
    };
    return { ...shown, line: 0, steps: shown.steps.map(filledIn) };
  });
  return item.options.check ? [] : cases;
}
