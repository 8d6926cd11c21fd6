import { readdirSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { LANGUAGES, type Localised } from "../../base/language.ts";
import type { Sources } from "../../base/sources.ts";
import { clip } from "../../base/text.ts";
import { readSubmission, type Submission } from "../../compile/submission.ts";
import { withoutBeside } from "../../compile/surroundings.ts";
import { CHECK_WORDS } from "../../messages/checks.ts";
import type { Bug, Options, Solution, Tested } from "../../model/plan.ts";
import { modulesOf, parseModule } from "../../source/module.ts";
import { Definitions } from "../../source/rules/definitions.ts";
import { nameOf } from "../../source/scope.ts";
import { isFolder, samplesIn } from "../../spec/disk.ts";
import { note } from "../../spec/reads.ts";
import type { SpecTab } from "../../spec/schema.ts";
import { needReference, type Context } from "../planning/context.ts";
import { separate } from "./parts.ts";

const RIGHT = "samples/correct";
const MAX_BUGS = 100;
const DIRECTIVE = /^[\s/*]*(@ts-|(es|ox)lint-|prettier-|<reference)/;

export function planBugs(context: Context, { studentTests }: SpecTab, options: Options): Bug[] {
  const { findings, origins, reference } = context;
  if (!studentTests) return [];
  const node = origins.nodeOf(studentTests, "bugs");
  needReference(context, "`studentTests`", "remove it", node);
  if (!reference) return [];
  const { line } = findings.place(node);
  const { file } = findings.positions;
  const { offered, exported } = context.declared;
  const names = [...offered].filter(
    (name) => !context.besideNames.includes(name) && (exported.size === 0 || exported.has(name)),
  );
  const solutionsIn = (folder: string): Solution[] => {
    return readSolutions(context, folder).flatMap((entry) => {
      if (entry.tooLarge) findings.add(node, `${entry.path} is too large for a solution`);
      const { solution, tests } = separate(withoutBeside(entry, context.beside), names);
      // A wrong sample with tests may be wrong for those alone.
      const isSolution = Object.keys(solution).length > 0 && (folder === RIGHT || tests.entries.length === 0);
      return isSolution ? { path: entry.path, files: solution } : [];
    });
  };
  context.tested ??= { names, main: mainOf(reference, names), samples: solutionsIn(RIGHT) };
  if (studentTests.bugs === "mutants") return [{ kind: "bug", line, options, name: bugName(0), isMutant: true }];

  const folder = posix.normalize(studentTests.bugs.replaceAll("\\", "/")).replace(/\/$/, "");
  const complain = (message: string, remedy: string): never[] => findings.add(node, message, remedy) ?? [];
  const choice = "Name a folder of wrong solutions beside the spec, such as samples/wrong, or write `mutants`.";
  if (posix.isAbsolute(folder) || /^\.\.?(\/|$)/.test(folder) || !isFolder(join(dirname(file), folder)))
    return complain(`this exercise has no folder ${studentTests.bugs}`, choice);
  if (folder === RIGHT || folder === "samples" || /^files(\/|$)/.test(folder))
    return complain(`${folder} cannot be the folder of bugs`, choice);
  const solutions = solutionsIn(folder);
  if (solutions.length === 0)
    return complain(`${folder} holds no solution`, "Put a wrong solution in it for each bug.");
  if (solutions.length > MAX_BUGS) return complain(`${folder} holds more than ${MAX_BUGS} solutions`, "Keep fewer.");
  return solutions.map((solution, index) => ({
    kind: "bug",
    line,
    options,
    name: bugName(index),
    solution,
    clue: clueIn(solution, reference),
  }));
}

/** Each file or folder in a folder beside the spec, as a submission. */
function readSolutions({ findings, reads }: Context, folder: string): (Submission & { path: string })[] {
  const root = resolve(dirname(findings.positions.file), folder);
  const below = isFolder(root) ? readdirSync(root, { recursive: true, encoding: "utf8" }) : [];
  for (const path of ["", ...below]) note(reads, join(root, path));
  return (isFolder(root) ? samplesIn(root) : []).map((name) => ({
    ...readSubmission(join(root, name)),
    path: posix.join(folder, name),
  }));
}

export function bugName(index: number): Localised {
  return Object.fromEntries(LANGUAGES.map((language) => [language, CHECK_WORDS[language].tests.bug(index + 1)]));
}

function mainOf(reference: Sources, names: readonly string[]): Tested["main"] {
  const value = new Definitions(modulesOf(reference).slice(0, 1)).called("default", "export")[0]?.value;
  const name = nameOf(value && "id" in value ? value.id : value);
  return names.length === 1 ? names[0] : names.find((each) => each === name);
}

/** Its first comment, unless that came along with a copy of the reference. */
function clueIn({ files }: Solution, reference: Sources): Bug["clue"] {
  const copied = new Set(modulesOf(reference).flatMap(({ comments }) => comments.map(({ value }) => value.trim())));
  for (const [file, text] of Object.entries(files)) {
    const comments = parseModule(file, text).comments.filter(
      ({ value }) => !copied.has(value.trim()) && !DIRECTIVE.test(value),
    );
    const continues = (at: number): boolean =>
      comments[at]?.type === "Line" && /^\n[ \t]*$/.test(text.slice(comments[at - 1]?.end, comments[at]?.start));
    const end = comments.findIndex((_, at) => at > 0 && !continues(at));
    const lines = comments.slice(0, end < 0 ? undefined : end).flatMap(({ value }) => value.split("\n"));
    const comment = lines
      .map((each) => each.replace(/^[\s*]+|\s+$/g, ""))
      .join(" ")
      .trim();
    if (comment) return { comment: clip(comment, 500) };
  }
  return undefined;
}
