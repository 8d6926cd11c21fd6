import { writeCase, type CaseToWrite } from "../../authoring/transcript.ts";
import { InputError } from "../../base/problem.ts";
import { Grader } from "../../grade/grader.ts";
import type { Toolchain } from "../../grade/toolchain.ts";
import type { Notation } from "../../notations/brackets.ts";
import { planExercise } from "../../plan/build.ts";
import { DEFAULT_OPTIONS } from "../../plan/options.ts";
import type { Expected, Options } from "../../model/plan.ts";
import type { ItemResult, StepResult } from "../../model/result.ts";
import { isSuite, readExercise, type ExerciseFiles } from "../../spec/exercise.ts";
import { readSpec } from "../../spec/read.ts";
import type { Exercise } from "../exercises.ts";
import { readValue, statementsOf, toPython } from "./literals.ts";

/** Stands where the case will have a `?`. */
const ASK = "assay:ask-the-reference";

/** Writes failed items as cases for one spec. It only gives a case that loads there, and that the reference passes. */
export class CaseWriter {
  private spec: { files: ExerciseFiles; notation: Notation } | undefined;

  constructor(
    private readonly exercise: Exercise,
    private readonly toolchain: Toolchain,
  ) {}

  /** `item` ends with its failing step. */
  async write(item: ItemResult, options: Options): Promise<string | undefined> {
    // A check has no one right answer, and a suite of another judge takes no transcripts.
    if (options.check || isSuite(this.exercise.path)) return undefined;
    try {
      const { files, notation } = (this.spec ??= this.readSpec());
      for (const asks of files.reference ? [false, true] : [false]) {
        const written = writeCase(caseOf(item, notation, asks), notation);
        const text = written && withOptions(withQuestions(written), options);
        if (text && (await this.passes(text, files, notation))) return text;
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    return undefined;
  }

  private readSpec(): { files: ExerciseFiles; notation: Notation } {
    const files = readExercise(this.exercise.path);
    return { files, notation: readSpec(files.spec, files.file).spec.notation ?? "typescript" };
  }

  private async passes(text: string, files: ExerciseFiles, notation: Notation): Promise<boolean> {
    const spec = `notation: ${notation}\ntypes: "off"\ntabs:\n- tab: pasted\n  cases:\n${text.replace(/^/gm, "  ")}\n`;
    let grader: Grader | undefined;
    try {
      const plan = await planExercise({ ...files, spec });
      if (!plan.reference) return true;
      grader = new Grader(plan, this.toolchain);
      return (await grader.grade({ files: plan.reference.files })).status === "correct";
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    } finally {
      grader?.close();
    }
  }
}

function caseOf({ inputs, steps }: ItemResult, notation: Notation, asks: boolean): CaseToWrite {
  const prompts = steps.flatMap((step): CaseToWrite["steps"] => {
    const expected = expectedOf(step, asks);
    if (step.program) return [{ expected }];
    const calls = statementsOf(step.call).map((call) => (notation === "python" ? toPython(call) : call));
    return calls.map((call, index) => ({ call, expected: index === calls.length - 1 ? expected : {} }));
  });
  const words = steps[0]?.program ? (steps[0].call.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? []) : [];
  return {
    steps: prompts,
    files: Object.fromEntries(inputs.flatMap(({ kind, name = "", text }) => (kind === "file" ? [[name, text]] : []))),
    stdin: inputs.find(({ kind }) => kind === "stdin")?.text ?? "",
    // After `node` and the file.
    args: words.slice(2).map((word) => word.replace(/'([^']*)'|\\(')/g, "$1$2")),
  };
}

function expectedOf({ channels, program, status }: StepResult, asks: boolean): Expected {
  const expected: Expected = {};
  for (const { channel, name = "", expected: text } of channels) {
    if (channel === "file") expected.files = { ...expected.files, [name]: asks ? ASK : text };
    else if (channel === "exit") expected.exit = Number(text);
    else if (channel === "stdout" || channel === "stderr") {
      if (program || !asks) expected[channel] = asks ? ASK : text;
    } else if (channel !== "argument" && !program) Object.assign(expected, asks ? { value: ASK } : resultOf(text));
  }
  // A step that was stopped shows no channels, and one that threw may show none for its output.
  const says = [expected.value, expected.exception, expected.stdout, expected.files].some((part) => part !== undefined);
  if (status === "correct" || (says && (program || !asks))) return expected;
  return program ? { ...expected, stdout: ASK } : { ...expected, value: ASK };
}

function resultOf(text: string): Expected {
  const value = readValue(text);
  if (value !== undefined) return { value };
  const [, name, message] = /^(?:Uncaught )?([A-Z]\w*)(?:: (.*))?$/s.exec(text) ?? [];
  return name === undefined ? { value: ASK } : { exception: { name, ...(message !== undefined && { message }) } };
}

function withQuestions(text: string): string {
  return text.replace(new RegExp(`^( *)['"]${ASK}['"]$`, "gm"), "$1?").replaceAll(`"${ASK}"`, '"?"');
}

/** Without the options of its property, the case could fail a right answer, or pass a wrong one. */
function withOptions(text: string, options: Options): string {
  const keys = (["tolerance", "anyOrder", "pure"] as const).filter((key) => options[key] !== DEFAULT_OPTIONS[key]);
  if (keys.length === 0) return text;
  const long = text.startsWith("- |\n") ? `- transcript: |\n${text.slice(4).replace(/^/gm, "  ")}` : text;
  return [long, ...keys.map((key) => `  ${key}: ${options[key]}`)].join("\n");
}
