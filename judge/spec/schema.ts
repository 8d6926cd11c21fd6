import * as v from "valibot";
import { DURATION, milliseconds, SIZE } from "./units.ts";

// The one definition of the format. A message says what a value must be; a description shows in editors.

export const FORMAT = 1;
const DAY_MS = 86_400_000;

/** Any scalar, kept as it was typed. */
export const Text = v.string("text");
/** A TypeScript expression. One that YAML reads as `[...]` or `{...}` is kept as it was typed too. */
export const Formula = v.string("a TypeScript expression");

export function key<Schema extends v.GenericSchema>(
  schema: Schema,
  description: string,
): v.OptionalSchema<v.GenericSchema<v.InferOutput<Schema>>, undefined> {
  return v.optional(v.pipe(schema, v.description(description)));
}

function wholeNumber(min: number, max: number): v.GenericSchema<number> {
  const message = `a whole number from ${min} to ${max}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(min, message), v.maxValue(max, message));
}

export function matching(pattern: RegExp, message: string): v.GenericSchema<string> {
  return v.pipe(v.string(message), v.regex(pattern, message));
}

const Flag = v.boolean("true or false");
const AMOUNT = "a number, 0 or more";
const Amount = v.pipe(v.number(AMOUNT), v.minValue(0, AMOUNT), v.check<number, string>(Number.isFinite, AMOUNT));
const Duration = v.pipe(
  matching(DURATION, "a time with its unit, such as 500ms, 2s or 1min"),
  v.check((text) => !(milliseconds(text) > DAY_MS), "at most 24 hours"),
);
const Size = matching(SIZE, "a size with its unit, such as 64KB or 256MB");
const Path = matching(
  /^(?!\/|[A-Za-z]:|(.*\/)?\.\.(\/|$)|(.*\/)?\.?$)[^\\\n\0]{1,255}$/, // oxlint-disable-line no-control-regex
  "a file inside the working directory, such as data.txt or out/result.csv",
);
export const Localised = v.union(
  [Text, v.strictObject({ en: key(Text, "In English."), nl: key(Text, "In Dutch.") }, "a text for each language")],
  "text, or one text for each language",
);
const TextFiles = v.record(Path, Text, "a mapping from file names to their text");

const stepLimits = {
  time: key(Duration, "Time for one step. Default 1s."),
  memory: key(Size, "Memory of the submission. Default 256MB."),
  output: key(Size, "Output of one step. Default 64KB."),
};
const LIMITS = "a mapping such as { time: 2s }";

const options = {
  clock: key(
    v.picklist(["fake", "real"], "fake or real"),
    "With fake, timers and Date stand still until a step calls clock.tick(ms).",
  ),
  html: key(Text, "With `environment: dom`, the document that each case starts with."),
  limits: key(v.strictObject(stepLimits, LIMITS), "Limits that differ from those around it."),
  hint: key(Localised, "Shown to a student who fails."),
  tolerance: key(
    v.union(
      [
        Amount,
        v.strictObject(
          {
            absolute: key(Amount, "How far off any number may be. Default: only noise around zero."),
            relative: key(Amount, "The same as a plain number."),
          },
          "a mapping such as { absolute: 0.01 }",
        ),
      ],
      "a number, or a mapping such as { absolute: 0.01 }",
    ),
    "A number is the relative tolerance for results that need not be whole. Default 1e-9.",
  ),
  exceptions: key(
    v.picklist(["lenient", "strict", "class"], "lenient, strict or class"),
    "What an exception must be: anything with that name and message (lenient, the default), an instance of that class with that message (strict), or such an instance with any message (class).",
  ),
  anyOrder: key(Flag, "Accept the right items in any order."),
  pure: key(Flag, "Fail a call that changes an argument."),
  check: key(Formula, "A function (actual, expected) that gives true, false, or the reason why a result is wrong."),
};

const name = key(Localised, "What reports call it. Default: its call.");

const LongCase = v.strictObject(
  {
    name,
    transcript: key(Text, "Prompts, each with what it must give. Without it, the submission runs as a program."),
    files: key(TextFiles, "Files to add to the working directory."),
    stdin: key(Text, "Standard input."),
    args: key(v.array(Text, "a list such as [--quiet, 3]"), "Command-line arguments."),
    stdout: key(Text, 'What the program must print. "?" asks the reference.'),
    stderr: key(Text, 'What the program must print on standard error. "?" asks the reference.'),
    exit: key(
      v.union([wholeNumber(0, 255), v.literal("?")], 'a whole number from 0 to 255, or "?"'),
      `The program's exit code. "?" asks the reference.`,
    ),
    writes: key(TextFiles, 'Files that must be there afterwards, with their text. "?" asks the reference.'),
    ...options,
  },
  "a case",
);

const Property = v.strictObject(
  {
    name,
    given: key(
      v.record(v.string(), Formula, "a mapping from names to generators"),
      "A generator for each name. `a, b` takes a generated tuple apart. Later generators may use earlier names.",
    ),
    call: key(Formula, "TypeScript to run on the given names. Without it, the submission runs as a program."),
    expect: key(Formula, "The result that the call must give, in place of the reference's."),
    runs: key(wholeNumber(1, 100_000), "How many inputs to try. Default 100."),
    files: key(
      v.record(Path, Formula, "a mapping from file names to expressions"),
      "Files for each run: an expression that gives the text, or a generator of it.",
    ),
    stdin: key(Formula, "An expression that gives standard input, or a generator of it."),
    args: key(Formula, "An expression that gives the command-line arguments, or a generator of them."),
    writes: key(v.array(Path, "a list of file names"), "Files that must end up as the reference leaves them."),
    ...options,
  },
  "a mapping with `given` and `call`",
);

const Sequence = v.strictObject(
  {
    name,
    given: key(
      v.record(v.string(), Formula, "a mapping from names to generators"),
      "A generator for each name, drawn afresh for each step.",
    ),
    start: v.pipe(Formula, v.description("TypeScript that makes the objects, such as `const stack = new Stack()`.")),
    steps: v.pipe(
      v.array(Formula, "a list of steps"),
      v.description("The calls to choose from. Each must do what it does with the reference."),
    ),
    runs: key(wholeNumber(1, 10_000), "How many sequences to try. Default 100."),
    length: key(wholeNumber(1, 200), "How many steps each has. Default 20."),
    ...options,
  },
  "a mapping with `start` and `steps`",
);

const TypeCase = v.strictObject(
  {
    name,
    type: key(Formula, "A type, such as First<[3, 2]>, which must be the one under `is`."),
    typeOf: key(Formula, "An expression, whose type must be the one under `is`."),
    is: key(Formula, 'The type that is expected, exactly. "?" asks the reference.'),
    accepts: key(Formula, "Code that must compile."),
    rejects: key(Formula, "Code that must be a type error."),
    signature: key(Formula, "A name whose public type must be the reference's."),
    hint: options.hint,
  },
  'a mapping such as { type: "First<[3, 2]>", is: "3" }',
);

const Names = v.union([Text, v.array(Text, "a list")], "a name, or a list of names");
const CONSTRUCTS =
  "loops, recursion, any, casts, directives, var, mutation, a method such as .sort, a function such as Math.max or helper(), or an import such as import fs";

const Rule = v.strictObject(
  {
    name,
    forbid: key(Names, `What the code may not use: ${CONSTRUCTS}.`),
    require: key(Names, `What the code must use: ${CONSTRUCTS}.`),
    in: key(
      Names,
      "The functions, classes or methods that this is about, with the helpers that they reach. Default: all code.",
    ),
    lint: key(Names, "recommended, or rules of oxlint. In a tab with `points: 0` it only advises."),
    hint: options.hint,
  },
  "a mapping such as { forbid: [loops], in: sum }",
);

const StudentTests = v.strictObject(
  {
    bugs: v.pipe(
      Text,
      v.description(
        "A folder of wrong solutions beside the spec, such as samples/wrong; or mutants, for small bugs that are put in the reference.",
      ),
    ),
  },
  "a mapping such as { bugs: samples/wrong }",
);

const Tab = v.strictObject(
  {
    tab: v.pipe(Localised, v.description("The tab's name.")),
    points: key(Amount, "What the tab is worth. Default 1."),
    scoring: key(
      v.picklist(["all", "proportional"], "all or proportional"),
      "All or nothing, or a share of the points for each item. Default all; with studentTests, proportional.",
    ),
    hidden: key(Flag, "Show students only the tab's name, count and score."),
    cases: key(
      v.array(v.union([Text, LongCase], "a transcript or a mapping"), "a list of cases"),
      "Fixed examples: transcripts, or runs of the submission as a program.",
    ),
    properties: key(v.array(Property, "a list of properties"), "Calls to try on generated inputs."),
    sequences: key(v.array(Sequence, "a list of sequences"), "Random series of calls on the same objects."),
    typeCases: key(v.array(TypeCase, "a list of type cases"), "What the submission's types must be."),
    rules: key(v.array(Rule, "a list of rules"), "What the submission's code must use, or may not."),
    studentTests: key(
      StudentTests,
      "Students hand in vitest tests, which must pass on right solutions and catch each bug.",
    ),
    ...options,
  },
  "a mapping that starts with `tab: <name>`",
);

export const Spec = v.strictObject(
  {
    format: key(v.literal(FORMAT, String(FORMAT)), "The version of the spec format."),
    title: key(Localised, "The exercise's title. Default: the name of its folder."),
    notation: key(
      v.picklist(["typescript", "python"], "typescript or python"),
      "The language of the transcripts. Default typescript.",
    ),
    types: key(
      v.picklist(["warn", "error", "off"], "warn, error or off"),
      "What a type error in a submission does. Default warn.",
    ),
    reveal: key(
      v.picklist(["call", "line", "fix"], "call, line or fix"),
      "What a failure gives away: only the call, also the faulty line and its cause (the default), or also a fix.",
    ),
    provided: key(
      v.array(Path, "a list of files"),
      "Your modules, which a submission imports as ./lib.ts. Its own copy is ignored.",
    ),
    setup: key(
      Path,
      "A module of fakes and builders, whose exports are in scope in every step. It runs beside the submission.",
    ),
    packages: key(
      v.array(Text, "a list of packages"),
      "npm packages that submissions may import, from the course's node_modules.",
    ),
    environment: key(
      v.picklist(["node", "dom"], "node or dom"),
      "With dom, each case gets a fresh document. Default node.",
    ),
    tabs: v.pipe(v.array(Tab, "a list of tabs"), v.description("Groups of cases and properties, each with a score.")),
    ...options,
    limits: key(
      v.strictObject(
        {
          ...stepLimits,
          total: key(Duration, "Time for a whole submission. Default 30s, or 2ms a step if that is more."),
        },
        LIMITS,
      ),
      "Limits for every tab.",
    ),
  },
  "a mapping with `tabs`",
);

export type Spec = v.InferOutput<typeof Spec>;
export type SpecTab = v.InferOutput<typeof Tab>;
export type SpecCase = v.InferOutput<typeof LongCase>;
export type SpecProperty = v.InferOutput<typeof Property>;
export type SpecSequence = v.InferOutput<typeof Sequence>;
export type SpecTypeCase = v.InferOutput<typeof TypeCase>;
export type SpecRule = v.InferOutput<typeof Rule>;
export type SpecOptions = Pick<SpecTab, keyof typeof options>;
