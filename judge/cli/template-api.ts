// `assay-judge/template`: what the scripts of a generated template call.
import { join, relative } from "node:path";
import { Command, CommanderError, Option } from "commander";
import { nearest } from "../base/nearest.ts";
import { InputError } from "../base/problem.ts";
import { readSubmission, type Submission } from "../compile/submission.ts";
import { FORMATS, type Format } from "../report/formats.ts";
import { noticeOf, withNotice } from "../template/public-tests.ts";
import { exerciseNames, OwnExercise } from "../template/student/exercise.ts";
import { withSubmitOptions } from "./commands/submit.ts";
import { reportFailure } from "./failure.ts";
import { publish } from "./grading.ts";
import { refuseLinkAmong } from "./personal-link.ts";
import { submit, type SubmitFlags } from "./submitting.ts";
import { EXIT, log } from "./terminal.ts";

export { reporter } from "../template/student/reporter.ts";
export { loadTests, type TestGroup } from "../template/student/tests.ts";

/** `npm run grade` for the template with this tests folder. Gives the exit code. */
export function gradeCommand(testsFolder: string, args: string[]): Promise<number> {
  return exitCodeOf(async () => {
    const command = new Command("npm run grade --")
      .argument("[exercises...]", "their names (default: all)")
      .addOption(new Option("--format <format>", "of the reports").choices(FORMATS).default("text"))
      .option("--junit <folder>", "also write a JUnit report for each")
      .exitOverride()
      .parse(args, { from: "user" });
    const root = join(testsFolder, "..");
    const known = exerciseNames(root);
    const names = command.args.length > 0 ? command.args.map((typed) => choose(typed, known)) : known;
    const codes: number[] = [];
    for (const name of names) {
      if (codes.length > 0) process.stdout.write("\n");
      codes.push(...(await gradeOne(root, name, command.opts())));
    }
    return codes.length > 0 ? Math.max(...codes) : EXIT.badInput;
  });
}

/** `npm run submit`. The link is written nowhere. */
export function submitCommand(testsFolder: string, args: string[]): Promise<number> {
  return exitCodeOf(() => {
    const command = withSubmitOptions(new Command("npm run submit --").argument("<exercise>", "its name"))
      .exitOverride()
      .parse(args, { from: "user" });
    const flags = command.opts<SubmitFlags>();
    refuseLinkAmong(command.args, flags.lang);
    const root = join(testsFolder, "..");
    const { name, folder, tests } = new OwnExercise(root, choose(command.args[0] ?? "", exerciseNames(root)));
    const lang = command.getOptionValueSource("lang") === "default" ? tests.language : flags.lang;
    const read = (): Submission => readSubmission(folder, tests.plan.files);
    return submit(name, relative(".", folder) || ".", { ...flags, lang }, read);
  });
}

async function exitCodeOf(run: () => Promise<number>): Promise<number> {
  try {
    return await run();
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    return reportFailure(error);
  }
}

/** No exit code, and no verdict, for an exercise of which nothing can be checked here. */
async function gradeOne(root: string, name: string, flags: { format: Format; junit?: string }): Promise<number[]> {
  const exercise = new OwnExercise(root, name);
  const { tests } = exercise;
  if (tests.plan.tabs.length === 0) {
    log(`${name}: ${noticeOf(tests)}`);
    return [];
  }
  const out = flags.junit === undefined ? [] : [join(flags.junit, `${encodeURIComponent(name)}.xml`)];
  const settings = { format: flags.format, out, lang: tests.language, audience: "student", isolation: "auto" } as const;
  return [await publish(withNotice(await exercise.grade(), tests), relative(".", exercise.folder), settings)];
}

/** Takes a name, or a path as a shell completes it. */
function choose(typed: string, known: string[]): string {
  const path = `/${typed.replaceAll("\\", "/")}/`;
  const name = known.find((each) => each === typed) ?? known.find((each) => path.includes(`/exercises/${each}/`));
  if (name !== undefined) return name;
  const near = nearest(typed, known);
  const remedy = near ? `Did you mean ${near}?` : `Choose from ${known.join(", ")}.`;
  throw new InputError({ message: `there is no exercise ${typed}`, remedy });
}
