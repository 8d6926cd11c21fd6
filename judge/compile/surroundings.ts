import { posix } from "node:path";
import { importCandidates, isRelative, modulesAmong } from "../base/sources.ts";
import type { Plan } from "../model/plan.ts";
import type { Beside } from "../model/surroundings.ts";
import { specifiersIn } from "../source/imports.ts";
import type { CompileRequest } from "./compile.ts";
import type { Declarations } from "./compiler.ts";
import type { Submission } from "./submission.ts";

type Files = Record<string, string>;
type Around = Pick<Plan, "files" | "beside" | "packages" | "hasDom">;

/** The request, with what the exercise puts beside its code. */
export function inSurroundings(plan: Around, request: CompileRequest): CompileRequest {
  const { beside, packages } = plan;
  const paths = beside ? pathsFor(beside, request.files) : new Map<string, string>();
  return {
    ...request,
    files: withSurroundings(plan, request.files),
    beside: beside && { entries: beside.entries.map((entry) => paths.get(entry) ?? entry), files: [...paths.values()] },
    library: packages,
  };
}

/** Code among the data files can be imported as if it lay beside a submission, and where a starter repository has it. */
export function withSurroundings({ files, beside }: Around, own: Files): Files {
  const data = modulesAmong(files);
  return { ...data, ...under("files/", data), ...own, ...(beside && placed(beside, own)) };
}

export function declarationsOf({ hasDom, packages }: Around): Declarations {
  return { hasDom, packages: packages?.types };
}

/** Without its own copies of the instructor's modules, in any folder and either language. */
export function withoutBeside<Own extends Pick<Submission, "files" | "tests">>(
  submission: Own,
  beside: Beside | undefined,
): Own {
  const stems = (beside?.provided ?? []).map(stemOf);
  const others = (files: Files): Files =>
    Object.fromEntries(
      Object.entries(files).filter(([path]) => !stems.some((stem) => `/${stemOf(path)}`.endsWith(`/${stem}`))),
    );
  // A lone file is the student's work, whatever it is called.
  if (!beside || (Object.keys(submission.files).length === 1 && !submission.tests)) return submission;
  return { ...submission, files: others(submission.files), tests: submission.tests && others(submission.tests) };
}

function placed(beside: Beside, own: Files): Files {
  return Object.fromEntries([...pathsFor(beside, own)].map(([path, place]) => [place, beside.files[path] ?? ""]));
}

/** A submission may have a `setup.ts` of its own, and ours then steps aside. */
function pathsFor(beside: Beside, own: Files): Map<string, string> {
  const root = rootOf(own, beside);
  const isTaken = (path: string): boolean =>
    path === beside.entries.at(-1) && !beside.provided.includes(path) && Object.hasOwn(own, root + path);
  return new Map(
    Object.keys(beside.files).map((path) => [
      path,
      root + (isTaken(path) ? path.replace(/[^/]*$/, "exercise-$&") : path),
    ]),
  );
}

/** The folder in which a submission expects the provided modules, with its `/`. */
function rootOf(files: Files, { provided }: Beside): string {
  for (const [file, text] of provided.length > 0 ? Object.entries(files) : []) {
    for (const candidate of specifiersIn(file, text)
      .filter(isRelative)
      .flatMap((specifier) => importCandidates(file, specifier))) {
      const path = provided.find((each) => `/${candidate}`.endsWith(`/${each}`));
      if (path !== undefined) return candidate.slice(0, -path.length);
    }
  }
  return "";
}

function stemOf(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

function under(prefix: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));
}
