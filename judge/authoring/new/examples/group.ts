import type { Notation } from "../../../notations/brackets.ts";
import { disable, type Example } from "./example.ts";
import { fileNamesIn } from "./files.ts";
import { readCode } from "./reading.ts";
import { namesIn } from "./term.ts";

function variablesOf({ source }: Example, notation: Notation): { reads: string[]; sets: string[] } {
  const reading = readCode(source, notation);
  if (reading) return { reads: namesIn(reading), sets: [...reading.assigns.keys()] };
  const set = /^(?:(?:def|class|const|let|var) +([\w$]+)|([\w$]+) *=[^=])/.exec(source);
  return { reads: source.match(/[\p{L}_$][\p{L}\w$]*/gu) ?? [], sets: set ? [set[1] ?? set[2] ?? ""] : [] };
}

/** A step cannot run without the one that sets its variable. */
export function disableDependents(examples: Example[], notation: Notation): void {
  const setters = new Map<string, Example>();
  for (const example of examples) {
    const { reads, sets } = variablesOf(example, notation);
    const lost = reads.find((name) => setters.get(name)?.disabled);
    if (lost && !example.disabled) disable(example, `this prompt needs ${lost}, from line ${setters.get(lost)?.line}`);
    // A step that is left out may have changed any variable that it names.
    const changed = example.disabled && example.below.length === 0 ? reads.filter((name) => setters.has(name)) : [];
    for (const name of [...sets, ...changed]) setters.set(name, example);
  }
}

/** Splits examples into cases. Steps stay together if they share a variable, a written file or hidden state. */
export function groupCases(examples: Example[], notation: Notation): Example[][] {
  const leaders = new Map<Example, Example>();
  const leaderOf = (example: Example): Example => {
    let leader = example;
    for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
    return leader;
  };
  const setters = new Map<string, Example>();
  const stateful = statefulExamples(examples, notation);
  const opened = examples.flatMap(({ source }) => (/\b(open|readFileSync)\(/.test(source) ? fileNamesIn(source) : []));
  for (const example of examples) {
    const { reads, sets } = variablesOf(example, notation);
    const shared = [
      ...fileNamesIn(example.source).filter((name) => opened.includes(name)),
      ...(stateful.has(example) ? [`session ${example.session}`] : []),
    ];
    for (const name of [...reads, ...shared]) {
      const setter = setters.get(name);
      if (setter && leaderOf(setter) !== leaderOf(example)) leaders.set(leaderOf(example), leaderOf(setter));
    }
    for (const name of [...sets, ...shared]) setters.set(name, example);
  }
  const cases = new Map<Example, Example[]>();
  for (const example of examples) {
    const steps = cases.get(leaderOf(example)) ?? [];
    cases.set(leaderOf(example), steps);
    steps.push(example);
  }
  return [...cases.values()];
}

/**
 * State outside variables shows as a function that is called only for its effect, or a call that gives two answers.
 * Gives the examples from the first such call to the end of its session.
 */
function statefulExamples(examples: Example[], notation: Notation): Set<Example> {
  const variables = new Set<string>();
  const calls = examples.flatMap((example) => {
    const { reads, sets } = variablesOf(example, notation);
    for (const name of sets) variables.add(name);
    if (example.disabled || reads.length === 0 || sets.length > 0 || reads.some((name) => variables.has(name)))
      return [];
    return { example, name: reads[0], answer: example.below.join("\n").replace(/^undefined$/, "") };
  });
  const answering = new Set(calls.flatMap(({ name, answer }) => (answer ? name : [])));
  const signs = calls.filter(
    ({ example: { session, source }, name, answer }) =>
      !answering.has(name) ||
      calls.some(
        (other) => other.example.session === session && other.example.source === source && other.answer !== answer,
      ),
  );
  const starts = new Set(signs.map(({ example }) => example));
  let session: number | undefined;
  return new Set(
    examples.filter((example) => {
      if (starts.has(example)) session = example.session;
      return example.session === session;
    }),
  );
}
