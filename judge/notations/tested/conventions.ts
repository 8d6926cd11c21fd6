import { OWN_CONVENTIONS, type Conventions } from "../../model/conventions.ts";

export interface Difference {
  topic: string;
  spec: string;
  suite: string;
  /** The convention that a suite turns off. Where there is none, the reader writes the difference into the plan. */
  without?: keyof Conventions;
}

/** Where TESTed judges otherwise than a spec does. docs/tested.md shows this table. */
export const DIFFERENCES: readonly Difference[] = [
  { topic: "Output that is not expected", spec: "Is shown", suite: "Fails, on stdout and on stderr" },
  {
    topic: "A value that is not expected",
    spec: "Is ignored",
    suite: "Fails an `expression`, unless it is `null` or `undefined`",
  },
  { topic: "The last newline of output", spec: "May be left out", suite: "Must be printed" },
  { topic: "Whole numbers and others", spec: "Are one type", suite: "Never match, so nothing passes `return: 3.0`" },
  { topic: "`null` and `undefined`", spec: "Differ", suite: "Both match `None`" },
  { topic: "A BigInt", spec: "Is not a number", suite: "Matches an integer" },
  { topic: "A Map and a plain object", spec: "Differ", suite: "Both match a mapping without a type tag" },
  { topic: "Equal members of a Set", spec: "Each count", suite: "Count once" },
  { topic: "A type error", spec: "Is a warning", suite: "Is a compilation error" },
  {
    topic: "Type checking",
    spec: "Is strict",
    suite: "Is not strict, and knows the browser's types",
    without: "strictTypes",
  },
  {
    topic: "An undeclared variable",
    spec: "Works in a script",
    suite: "Throws: all code is in strict mode",
    without: "looseScripts",
  },
  {
    topic: "`export`, top-level `await`, `import` in JavaScript",
    spec: "Work",
    suite: "Are compilation errors; TypeScript may export types, enums and a default",
    without: "esModules",
  },
  { topic: "A function that is only set on `exports` or `globalThis`", spec: "Is found", suite: "Is missing" },
  {
    topic: "`parse_positive` finds",
    spec: "That name or `parsePositive`",
    suite: "Only `parsePositive`",
    without: "otherCasing",
  },
  {
    topic: "`prompt()`",
    spec: "Reads a line",
    suite: "Does not exist, unless `before` defines it",
    without: "keyboardInput",
  },
  { topic: "`require.main === module`", spec: "Holds in a program", suite: "Never holds", without: "runsAsMain" },
  {
    topic: "Output while loading",
    spec: "Is mentioned once",
    suite: "Is output of the first testcase",
    without: "loadingIsSilent",
  },
  {
    topic: "Pending timers and I/O",
    spec: "Are dropped after the last step",
    suite: "Are part of the last testcase",
    without: "dropsPendingWork",
  },
  {
    topic: "An exception",
    spec: "Goes by its name, its class or a class above that; a string is a message",
    suite: "Goes by its exact class; a string gains quotes",
    without: "lenientExceptions",
  },
  {
    topic: "The exit code",
    spec: "Must be 0 unless stated; a throw gives 1",
    suite: "Counts for a program only if stated; a throw gives 0",
    without: "exitCodesAsInNode",
  },
  {
    topic: "A missing function or output file",
    spec: "Is a wrong answer",
    suite: "Is a runtime error",
    without: "missingIsWrong",
  },
];

export const TESTED_CONVENTIONS: Conventions = {
  ...OWN_CONVENTIONS,
  ...Object.fromEntries(DIFFERENCES.flatMap(({ without }) => (without ? [[without, false]] : []))),
};
