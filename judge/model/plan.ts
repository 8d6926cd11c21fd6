import type { Localised } from "../base/language.ts";
import type { Sources } from "../base/sources.ts";
import type { Members, MembersByClass } from "../values/members.ts";
import type { Value } from "../values/value.ts";
import type { Code } from "./code.ts";
import type { Conventions } from "./conventions.ts";
import type { Reveal } from "./result.ts";
import type { Beside, Packages } from "./surroundings.ts";
import type { TypeShape } from "./type-shape.ts";

/**
 * All that is needed to grade an exercise. It is plain JSON and refers to no file, so it can be cached, sent to
 * a worker or exported. Lines count from 1, in the spec.
 */
export interface Plan {
  /** The name of the exercise's folder. */
  name: string;
  title: Localised;
  /** The spec's path as the user would type it; only for messages. Paths in `Sources` are relative to its folder. */
  file: string;
  types: "warn" | "error" | "off";
  /** Absent for `line`. */
  reveal?: Reveal | undefined;
  /** Absent for our own. */
  conventions?: Conventions;
  /** For a whole submission. */
  totalMs: number;
  /** The working directory that every case starts with. */
  files: Files;
  /** What may be different tomorrow, and is never cached: its answers, or the plan itself too. */
  varies?: "answers" | "plan";
  reference?: Sources;
  /** What the reference's classes make public. */
  classes?: Record<string, Members & { returnsThis: string[] }>;
  support?: Sources;
  beside?: Beside | undefined;
  packages?: Packages | undefined;
  /** Set when cases have a document, and code the types of the DOM. */
  hasDom?: true | undefined;
  tested?: Tested;
  tabs: Tab[];
}

/** What students' own tests run on. */
export interface Tested {
  /** What the tests can take from a solution. */
  names: string[];
  /** The one of those that is the default export. */
  main?: string | undefined;
  /** The correct samples, on which the tests must pass as on the reference. */
  samples: Solution[];
}

export interface Solution {
  /** Beside the spec, for the instructor. */
  path: string;
  files: Record<string, string>;
}

/** By relative POSIX path. */
export type Files = Record<string, string | { base64: string }>;

export interface Tab {
  name: Localised;
  line: number;
  points: number;
  scoring: "all" | "proportional";
  hidden: boolean;
  items: Item[];
}

export type Item = Case | Property | Sequence | TypeCase | Rule | Bug;

/** What every kind of item has. */
interface Named {
  line: number;
  name?: Localised;
  options: Options;
}

export function itemsIn({ tabs }: Pick<Plan, "tabs">): Item[] {
  return tabs.flatMap(({ items }) => items);
}

export function isOfKind<Kind extends Item["kind"]>(kind: Kind): (item: Item) => item is Item & { kind: Kind } {
  return (item): item is Item & { kind: Kind } => item.kind === kind;
}

/** The plan with only these items, and no tab that is left empty. */
export function withOnly(plan: Plan, items: readonly Item[]): Plan {
  const kept = new Set(items);
  const tabs = plan.tabs.map((tab) => ({ ...tab, items: tab.items.filter((item) => kept.has(item)) }));
  return { ...plan, tabs: tabs.filter((tab) => tab.items.length > 0) };
}

/** The plan without the tabs' `studentTests`, for a solution that comes without tests. */
export function withoutBugs(plan: Plan): Plan {
  return plan.tested
    ? withOnly(
        plan,
        itemsIn(plan).filter(({ kind }) => kind !== "bug"),
      )
    : plan;
}

export interface Limits {
  timeMs: number;
  memoryBytes: number;
  outputBytes: number;
}

/** With inheritance from the tab and the spec already applied. */
export interface Options {
  limits: Limits;
  hint?: Localised;
  /** Relative. */
  tolerance: number;
  /** Absent for the default, which only forgives noise. */
  absolute?: number;
  /** Absent for lenient. */
  exceptions?: "strict" | "class";
  anyOrder: boolean;
  pure: boolean;
  check?: Formula;
  /** Time stands still. */
  clock?: "fake";
  /** The document that a case starts with. Absent without a DOM. */
  html?: string;
}

/** A JavaScript expression by the instructor, which the judge's own process evaluates. */
export interface Formula {
  javascript: string;
  line: number;
  /** The names that it reads and does not declare. */
  uses: string[];
}

export interface Case extends Named {
  kind: "case";
  /** Added to the plan's files. */
  files: Files;
  stdin: string;
  args: string[];
  /** Runs before the submission is loaded, and can declare variables for the steps. */
  before?: Code;
  /** Runs as a part of the last step. */
  after?: Code;
  /** Only the first can run the submission as a program. */
  steps: Step[];
}

export interface Step {
  line: number;
  /** TypeScript that a student can paste. Empty for a program, which then shows its command line. */
  shown: string;
  /** As the spec has it, where that is not TypeScript. */
  written?: string;
  /** Absent when the step runs the submission as a program. */
  code?: Code;
  expected: Expected;
  /** What the reference has to fill into `expected` before grading. */
  ask?: Question;
  /** Judges the value, in place of the check of the case. */
  check?: Formula;
  /** For a step of a sequence: its values as source, and as data if they can be. */
  values?: { given: Record<string, string>; data?: string | undefined };
}

/** A channel that is absent is not judged, except that an exception or a non-zero exit code is never assumed. */
export interface Expected {
  value?: Value;
  exception?: ExpectedException;
  stdout?: string;
  stderr?: string;
  exit?: number;
  /** Files that must be in the working directory after the step. */
  files?: Record<string, string>;
  /** The text came from a place that cannot hold spaces at the end of a line, so they are not compared. */
  looseLineEnds?: true;
  /** What counts of the instances in `value`. With `asText`, only `toString()` does where both sides have it. */
  members?: MembersByClass;
  asText?: true;
  /** Whether the call must give a promise of the value, or must not. */
  promise?: boolean;
  /** The value must be the very object that the method was called on. */
  isThis?: true;
  /** The value is that of these watched arguments after the call: of the one, or a list of several. */
  inPlace?: number[];
  /** Decides in place of `value`, which is then only shown. */
  pattern?: Pattern;
  /** For the channels that are compared by these rules in place of the usual ones. */
  exact?: { stdout?: ExactText; stderr?: ExactText; files?: ExactText };
}

/** An expected value that tells integers from reals, and may stand for more than one type. */
export type Pattern =
  | { is: "exactly"; value: Value }
  /** Null or undefined. */
  | { is: "nothing" }
  /** A whole number or a BigInt. */
  | { is: "integer"; digits: string }
  /** A number that is not whole. */
  | { is: "real"; value: Value }
  /** Equal members of a set count once. */
  | { is: "list" | "set"; items: Pattern[] }
  | { is: "entries"; as: "map" | "object" | "either"; keys: Pattern[]; items: Pattern[] };

export interface ExactText {
  /** Ignores white space at the end of the whole text. */
  trimEnd?: boolean;
  ignoreCase?: boolean;
  /** Text that is one number is compared as a number, after rounding to `roundTo` decimals if that is given. */
  asNumber?: boolean;
  roundTo?: number;
  /** Applies the rules to each line. */
  byLine?: "with ends" | "without ends";
}

/** A part that is absent is not compared. */
export interface ExpectedException {
  name?: string;
  message?: string;
  /** An object with the fields that the error must have. */
  fields?: Value;
  /** The reference fails this step because it lacks the method too. */
  lacksMethod?: true;
}

export interface Question {
  /** `?` under a prompt: the value or exception, and the output if there is any and the step states none. */
  result?: true;
  /** An expected value that names variables or classes: evaluated beside the reference, after the step. */
  value?: Code;
  stdout?: true;
  stderr?: true;
  exit?: true;
  files?: string[];
}

export interface Property extends Named {
  kind: "property";
  runs: number;
  /** Each formula gives an arbitrary and may use earlier names. With several names, it generates tuples. */
  given: { names: string[]; arbitrary: Formula }[];
  /** Absent when each run starts the submission as a program. */
  call?: { shown: string; code: Code };
  /** Takes the place of the reference: the value, or for a program its output. */
  law?: Formula;
  /** Each gives a plain value or an arbitrary, and may use the given names. */
  files: Record<string, Formula>;
  stdin?: Formula;
  args?: Formula;
  /** Files that must end up as the reference leaves them. */
  writes: string[];
}

/** Random series of calls on the same objects. */
export interface Sequence extends Named {
  kind: "sequence";
  runs: number;
  /** How many steps follow the start. */
  length: number;
  given: Property["given"];
  /** The start, and then the steps to choose from. */
  moves: { line: number; shown: string; code: Code }[];
}

export interface TypeCase extends Named {
  kind: "type";
  form: "type" | "typeOf" | "accepts" | "rejects" | "signature";
  /** A type, statements, or a name. */
  code: string;
  /** The values and types that it takes from the submission. */
  names: string[];
  /** Without a reference, any of those may be a standard one. */
  mayLack?: boolean | undefined;
  /** For `signature`: what the reference has under that name, if not just a value. */
  side?: "class" | "type" | "both" | undefined;
  /** The classes whose names a student knows. Others count by their members. Absent without a reference. */
  classes?: string[] | undefined;
  /** Absent when the reference is asked. */
  is?: { code: string; names: string[] } | undefined;
  /** Its answer, where there is no reference to work it out. */
  known?: TypeAnswer;
}

export interface TypeAnswer {
  shape?: TypeShape | undefined;
  /** For `rejects`: those that the reference gets. */
  errors?: { code: number; line: number }[];
  keepsAugmentations?: true;
}

export const CONSTRUCTS = ["loops", "recursion", "any", "casts", "directives", "var", "mutation"] as const;

/** Something that code can use. A `function` is the submission's own, and a `global` is such as `Math.max`. */
export type Construct =
  | { is: (typeof CONSTRUCTS)[number] }
  | { is: "method" | "function" | "global"; name: string }
  /** Without a name, any of Node's modules. */
  | { is: "import"; name?: string | undefined };

export type Rule = Named & {
  kind: "rule";
  name: Localised;
  /** Functions, classes and methods. Empty for the whole submission. */
  within: string[];
  /** It only remarks, and always passes. */
  isAdvice: boolean;
} & ({ form: "forbid" | "require"; constructs: Construct[] } | { form: "lint"; rules: string[] });

/** A wrong solution, which a student's own tests have to catch. */
export interface Bug extends Named {
  kind: "bug";
  name: Localised;
  /** Absent for the mutants that are still to be chosen. */
  solution?: Solution;
  isMutant?: true;
  /** For a student who misses it: its first comment, or the function in which it shows. */
  clue?: { comment: string } | { within: string } | undefined;
}

/** The text of each module that the instructor gives to students. */
export function providedIn({ beside }: Plan): Record<string, string> {
  return Object.fromEntries((beside?.provided ?? []).map((file) => [file, beside?.files[file] ?? ""]));
}
