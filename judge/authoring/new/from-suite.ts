import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { InputError, type Problem } from "../../base/problem.ts";
import type { Sources } from "../../base/sources.ts";
import { planExercise } from "../../items/plan.ts";
import { DEFAULT_OPTIONS } from "../../model/options.ts";
import type { Case, Files, Plan } from "../../model/plan.ts";
import { planSuite } from "../../notations/tested/build.ts";
import { DataFiles } from "../../notations/tested/data.ts";
import { isSuiteFile, isTestedFolder, readSuite } from "../../notations/tested/folder.ts";
import { inspect, isFile, isFolder, namesIn } from "../../spec/disk.ts";
import { yamlName } from "../cases/yaml.ts";
import { SCHEMA_POINTER, type Draft } from "./draft.ts";
import { CaseConverter } from "./from-suite-cases.ts";
import { supportFiles } from "./from-suite-checks.ts";

const MAX_INLINE_FILE = 500;
const MAX_LISTED_LINES = 10;

const GENERAL_LOSS = {
  message:
    "a spec has rules of its own: output that a step does not expect, a subclass of the expected exception, and a type error no longer fail",
  remedy: "docs/tested.md lists every difference. `types: error` refuses type errors again, but checks in strict mode.",
};

/** Converts a TESTed suite, or the Dodona folder around one, to a spec. What that cannot say becomes a note. */
export async function draftFromSuite(path: string, name: string): Promise<Draft> {
  if (!(inspect(path).isDirectory() ? isTestedFolder(path) : isSuiteFile(path))) {
    const remedy = "Give a suite with `testcases`, or the Dodona folder that has one in evaluation/.";
    throw new InputError({ file: path, message: "this is not a TESTed suite", remedy });
  }
  const suite = readSuite(path);
  const plan = planSuite(suite, new DataFiles(suite));
  const cases = plan.tabs.flatMap((tab) => tab.items);
  const shared = sharedFiles(suite.workdir, cases);
  const converter = new CaseConverter(plan, shared);
  const tabs = plan.tabs.flatMap((tab) => {
    const items = tab.items.flatMap((item) => converter.convert(item));
    const lines = items.map((item) => item.replace(/^(?=.)/gm, "      "));
    return items.length > 0 ? [[`  - tab: ${yamlName(tab.name)}`, "    cases:", ...lines].join("\n")] : [];
  });
  const notes = notesOf(plan.file, converter.losses);
  if (tabs.length === 0) throw new InputError([...notes, { file: plan.file, message: "no case can be converted" }]);

  const title = yamlName(suite.settings.title ?? name);
  const head = [SCHEMA_POINTER, "format: 1", `title: ${title}`, `limits: ${limitsOf(plan, cases)}`, "tabs:"];
  const spec = `${head.join("\n")}\n${tabs.join("\n\n")}\n`;
  const reference = plan.reference && asReference(plan.reference);
  await planExercise({ name, file: "spec.yaml", spec, files: shared, reference }).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    notes.push(...error.problems.map((problem) => ({ ...problem, message: `mend by hand: ${problem.message}` })));
  });
  const data = Object.entries(shared).map(([file, content]) => [
    `files/${file}`,
    typeof content === "string" ? content : Buffer.from(content.base64, "base64"),
  ]);
  return {
    files: {
      ...(suite.folder !== undefined && descriptionsIn(join(suite.folder, "description"))),
      ...Object.fromEntries(data),
      ...supportFiles(converter.checks, plan.support),
      ...reference?.files,
      "spec.yaml": spec,
    },
    notes: [{ file: plan.file, line: 1, ...GENERAL_LOSS }, ...notes],
    summary: `The spec has ${converter.converted} of the suite's ${cases.length} context${cases.length === 1 ? "" : "s"}.`,
    todo: reference
      ? []
      : ["Write a reference in solution.ts: the suite came without one in JavaScript or TypeScript."],
  };
}

/** What goes into files/: the working directory, and the large or binary input files that cases agree on. */
function sharedFiles(workdir: Files, cases: Case[]): Files {
  const versions = new Map<string, Set<Files[string]>>();
  for (const [path, content] of cases.flatMap(({ files }) => Object.entries(files)))
    versions.set(path, (versions.get(path) ?? new Set()).add(content));
  const bulky = [...versions].flatMap(([path, [content, other]]) =>
    other === undefined && (typeof content !== "string" || content.length > MAX_INLINE_FILE) ? [[path, content]] : [],
  );
  return { ...workdir, ...Object.fromEntries(bulky) };
}

function limitsOf({ totalMs }: Plan, cases: Case[]): string {
  const { timeMs, memoryBytes } = (cases[0]?.options ?? DEFAULT_OPTIONS).limits;
  const printed = cases
    .flatMap(({ steps }) => steps)
    .reduce(
      (most, { expected: { stdout = "", stderr = "" } }) => Math.max(most, Buffer.byteLength(stdout + stderr)),
      0,
    );
  const output = 2 * printed > DEFAULT_OPTIONS.limits.outputBytes ? `, output: ${Math.ceil(printed / 512)}KB` : "";
  const [time, total, memory] = [timeMs / 1000, totalMs / 1000, memoryBytes / 2 ** 20].map(Math.ceil);
  return `{ time: ${time}s, total: ${total}s, memory: ${memory}MB${output} }`;
}

/** The model solution under the name that a spec expects, with the modules beside it that it imports. */
function asReference({ entry, files }: Sources): Sources {
  const own = `solution${posix.extname(entry)}`;
  const moved = Object.entries(files).map(([path, text]) => [
    path === entry ? own : posix.relative(posix.dirname(entry), path),
    text,
  ]);
  return { entry: own, files: Object.fromEntries(moved.filter(([path]) => !path?.startsWith("../"))) };
}

/** The descriptions keep their names, so that their links to media/ still work. */
function descriptionsIn(folder: string, prefix = ""): Draft["files"] {
  const files: Draft["files"] = {};
  for (const name of isFolder(folder) && prefix.length < 200 ? namesIn(folder) : []) {
    const path = join(folder, name);
    if (name.startsWith(".") || (prefix === "" && !/^(description\.|media$)/.test(name))) continue;
    Object.assign(
      files,
      isFile(path) ? { [prefix + name]: readFileSync(path) } : descriptionsIn(path, `${prefix}${name}/`),
    );
  }
  return files;
}

/** One note for each kind of loss, at its first line. */
function notesOf(file: string, losses: Map<string, Set<number>>): Problem[] {
  return Array.from(losses, ([message, [line, ...others]]) => {
    const rest = others.length > MAX_LISTED_LINES ? `, and ${others.length - MAX_LISTED_LINES} more` : "";
    const also = `Also on line ${others.slice(0, MAX_LISTED_LINES).join(", ")}${rest}.`;
    return { file, line, message, ...(others.length > 0 && { remedy: also }) };
  });
}
