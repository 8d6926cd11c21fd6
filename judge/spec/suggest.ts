import { nearest } from "../base/nearest.ts";

/** Words from other judges and test runners, with the keys that they may stand for. */
const SYNONYMS: Record<string, string[]> = {
  name: ["tab", "title"],
  title: ["tab"],
  tests: ["cases"],
  testcases: ["cases"],
  contexts: ["cases"],
  examples: ["cases"],
  input: ["stdin"],
  output: ["stdout"],
  expected: ["expect", "stdout"],
  arguments: ["args"],
  argv: ["args"],
  exit_code: ["exit"],
  exitCode: ["exit"],
  score: ["points"],
  weight: ["points"],
  numRuns: ["runs"],
  language: ["notation"],
  version: ["format"],
};

const ELSEWHERE: [keys: string, remedy: string][] = [
  ["total", "`total` is for the whole submission: put it in the `limits` at the top of the spec."],
  ["time timeout memory", "Limits go under `limits`, as in `limits: { time: 2s }`."],
  [
    "cases properties sequences typeCases rules studentTests points scoring hidden",
    "It belongs to a tab: line it up with `tab`.",
  ],
  ["given call expect runs", "It belongs to a property, in a tab's `properties`."],
  ["notation types reveal format provided setup packages environment", "It belongs at the top of the spec."],
  ["expression statement return returns exception", "Write a call and its result as a transcript: `> f(1)`, then `2`."],
];

/** The remedy for a key that is not among the `known` ones of its mapping. */
export function suggestKey(key: string, known: string[]): string {
  const synonym = Object.hasOwn(SYNONYMS, key) ? SYNONYMS[key]?.find((word) => known.includes(word)) : undefined;
  const elsewhere = ELSEWHERE.find(([keys]) => keys.split(" ").includes(key))?.[1];
  if (elsewhere && !known.includes("time")) return elsewhere;
  const meant = key === "timeout" ? "time" : (synonym ?? nearest(key.slice(0, 100), known));
  if (meant !== undefined) return `Did you mean "${meant}"?`;
  if (/^\w+:\S/.test(key)) return "Put a space after the colon.";
  return elsewhere ?? `The keys here are: ${known.join(", ")}.`;
}
