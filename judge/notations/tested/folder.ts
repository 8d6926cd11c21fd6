import { basename, dirname, join, parse, posix, relative, resolve, sep } from "node:path";
import { InputError } from "../../base/problem.ts";
import type { Sources } from "../../base/sources.ts";
import { isFile, isFolder, namesIn, readFolder, readSources, readText, type FileContent } from "../../spec/disk.ts";
import { MAX_SPEC_BYTES } from "../../spec/limits.ts";
import { readSettings, type Settings, type SuiteLanguage } from "./settings.ts";

/** All that a suite's plan depends on, apart from the data files that the suite names. Reading it loads no parser. */
export interface SuiteFiles {
  name: string;
  /** The suite's path as the user would type it, and its text. */
  file: string;
  text: string;
  /** The Dodona folder; absent for a suite on its own. */
  folder?: string;
  settings: Settings;
  /** Whose code to take where the suite gives both. */
  language: SuiteLanguage;
  workdir: Record<string, FileContent>;
  reference?: Sources;
}

const YAML = /\.ya?ml$/i;
const JSON_SUITE = /\.[jt]son$/i;

/** Whether this is a Dodona exercise that TESTed judges. One that is broken counts, so that loading can say why. */
export function isTestedFolder(folder: string): boolean {
  if (!isFolder(join(folder, "evaluation"))) return false;
  try {
    const { handler, suite } = readSettings(folder);
    if (suite && isFile(join(folder, "evaluation", suite.name))) return true;
    if (isOwnExport(folder)) return false;
    if (handler !== undefined) return /tested|universal/i.test(handler);
    return suite !== undefined || unnamedSuites(folder).length > 0;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}

/** `assay export dodona` also writes an evaluation/plan.json, but with a key that TESTed's lacks. */
function isOwnExport(folder: string): boolean {
  const plan = join(folder, "evaluation", "plan.json");
  return isFile(plan) && /^\{\s*"format"\s*:/.test(readText(plan, Infinity));
}

/** Whether this file is a TESTed suite, and not a spec. */
export function isSuiteFile(file: string): boolean {
  if (!isFile(file) || !(YAML.test(file) || JSON_SUITE.test(file))) return false;
  const text = readText(file, MAX_SPEC_BYTES);
  const hasKey = (names: string): boolean =>
    new RegExp(String.raw`(?:^ {0,40}(?:- +)?|[{,] ?)["']?(?:${names})["']? ?:`, "m").test(text);
  if (!YAML.test(file)) return hasKey("tabs|contexts|testcases");
  if (/^(format|title|notation|types|limits):/m.test(text)) return false;
  if (hasKey("units?") && hasKey("scripts?")) return true;
  if (/^ {0,8}(cases|properties):/m.test(text)) return false;
  return hasKey("testcases|contexts") || /^- +tab:/.test(text) || isInEvaluation(file);
}

/** Takes a Dodona folder, a suite inside one, or a suite on its own. */
export function readSuite(path: string, preferred?: SuiteLanguage): SuiteFiles {
  const folder = isFolder(path) ? path : folderAround(path);
  const settings = folder === undefined ? {} : readSettings(folder);
  const file = folder === path ? findSuite(folder, settings) : path;
  if (!YAML.test(file)) {
    const remedy = "Only suites in YAML can be graded. Rewrite it in TESTed's YAML format, or as a spec.yaml.";
    throw new InputError({ file, line: 1, message: "this suite is in TESTed's old JSON format", remedy });
  }
  const workdir = join(folder ?? dirname(file), "workdir");
  const reference = folder === undefined ? undefined : readSolution(folder, file, settings.language);
  return {
    name: folder === undefined ? parse(file).name : basename(resolve(folder)),
    file,
    text: readText(file, MAX_SPEC_BYTES),
    folder,
    settings,
    language: settings.language ?? preferred ?? (reference?.entry.endsWith(".ts") ? "typescript" : "javascript"),
    workdir: isFolder(workdir) ? readFolder(workdir) : {},
    ...(reference && { reference }),
  };
}

function isInEvaluation(file: string): boolean {
  return basename(dirname(resolve(file))) === "evaluation" && !basename(file).startsWith("spec.");
}

function folderAround(file: string): string | undefined {
  const parts = resolve(file).split(sep);
  const depth = parts.length - parts.lastIndexOf("evaluation", -2);
  if (depth > parts.length) return undefined;
  const folder = join(file, "../".repeat(depth), ".");
  return depth === 2 || isFile(join(folder, "config.json")) ? folder : undefined;
}

function findSuite(folder: string, { suite }: Settings): string {
  if (suite) {
    const path = join(folder, "evaluation", suite.name);
    if (isFile(path)) return path;
    throw new InputError({ file: suite.file, line: suite.line, message: `the suite ${path} does not exist` });
  }
  const [only, other] = unnamedSuites(folder);
  if (only !== undefined && other === undefined) return only;
  throw new InputError({
    file: join(folder, "evaluation"),
    message: only === undefined ? "this folder holds no suite" : "this folder holds several suites",
    remedy: "Name the suite as evaluation.test_suite in config.json, or give the suite's file in place of the folder.",
  });
}

/** The suites that could be meant when the settings name none. */
function unnamedSuites(folder: string): string[] {
  const paths = namesIn(join(folder, "evaluation")).map((name) => join(folder, "evaluation", name));
  const usual = (name: string): string[] => paths.filter((path) => basename(path) === name);
  if (usual("suite.yaml").length > 0) return usual("suite.yaml");
  const suites = paths.filter((path) => YAML.test(path) && /\b(testcases|scripts?)\b/.test(readText(path, Infinity)));
  return suites.length > 0 ? suites : usual("plan.json");
}

function readSolution(folder: string, suite: string, language: SuiteLanguage | undefined): Sources | undefined {
  const solutions = join(folder, "solution");
  const names = isFolder(solutions) ? namesIn(solutions) : [];
  const code = names.filter((name) => /(?<!\.d)\.[jt]s$/.test(name) && isFile(join(solutions, name)));
  const rank = (name: string): number =>
    4 * Number(!/^(solution|oplossing|correct|model)/i.test(name)) +
    2 * Number(!/^[a-z]+(\.en|\.nl)?\.[jt]s$/i.test(name)) +
    Number(name.endsWith(".ts") !== (language === "typescript"));
  const [best] = code.filter((name) => !/^(wrong|fout)|error/i.test(name)).sort((a, b) => rank(a) - rank(b));
  if (best === undefined) return undefined;
  return readSources(dirname(suite), posix.join(...relative(dirname(suite), solutions).split(sep), best));
}
