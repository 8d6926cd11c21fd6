import { TEST_NAME, type Submission } from "../../compile/submission.ts";
import { definedIn } from "../../source/declarations.ts";
import { importedFiles, importsOf, resolveImport } from "../../source/imports.ts";
import { parseModule } from "../../source/module.ts";
import { holdsTests, withoutSolution, withoutTests } from "../../source/test-code.ts";
import type { OwnTests } from "../running/session.ts";

export interface Parts {
  solution: Record<string, string>;
  tests: OwnTests;
}

/** Tells a student's tests from the solution beside them, also in one file. `names` are those that a solution offers. */
export function separate({ files, tests }: Pick<Submission, "files" | "tests">, names: readonly string[]): Parts {
  const all = { ...files, ...tests };
  const parsed = (file: string): ReturnType<typeof parseModule> => parseModule(file, all[file] ?? "");
  const paths = Object.keys(all).filter((file) => !isOurs(file, all[file] ?? ""));
  const testing = paths.filter((file) => TEST_NAME.test(file) || holdsTests(parsed(file)));
  // A class's download may give one file under two names.
  const entries = testing.filter((file) => testing.find((other) => all[other] === all[file]) === file);
  const solves = (file: string): boolean => definesAny(file, all[file] ?? "", names);
  const exists = (file: string): boolean => Object.hasOwn(all, file);
  const reached = new Set(entries);
  for (const file of reached)
    for (const next of importedFiles(file, all[file] ?? "", exists))
      if (!isSolution(next, all, names)) reached.add(next);
  const solutions = Object.keys(files).filter(
    (file) => paths.includes(file) && (solves(file) || !(reached.has(file) || testing.includes(file))),
  );
  const kept = new Set(solutions);
  for (const file of kept)
    for (const next of importedFiles(file, files[file] ?? "", (each) => Object.hasOwn(files, each))) kept.add(next);
  const isBoth = (file: string): boolean => testing.includes(file) && solves(file);
  return {
    solution: Object.fromEntries(
      [...kept].map((file) => [file, isBoth(file) ? withoutTests(parsed(file)) : (files[file] ?? "")]),
    ),
    tests: {
      entries,
      files: Object.fromEntries(
        [...reached].map((file) => [file, isBoth(file) ? withoutSolution(parsed(file), names) : (all[file] ?? "")]),
      ),
      isTooLarge: tests === null,
    },
  };
}

/** What it imports under one of the names is not its own. */
function definesAny(file: string, text: string, names: readonly string[]): boolean {
  const imported = importsOf(parseModule(file, text)).flatMap((each) => each.names ?? []);
  const defaults = parseModule(file, text).tree.body.flatMap((node) =>
    node.type === "ImportDeclaration" ? node.specifiers.map(({ local }) => local.name) : [],
  );
  return definedIn(file, text, names).some((name) => !imported.includes(name) && !defaults.includes(name));
}

/** It defines one of the names, or passes them on. */
function isSolution(file: string, all: Record<string, string>, names: readonly string[]): boolean {
  const text = all[file] ?? "";
  const passedOn = parseModule(file, text).tree.body.flatMap((node) =>
    node.type !== "ImportDeclaration" && "source" in node && node.source
      ? (resolveImport(file, String(node.source.value), (path) => Object.hasOwn(all, path)) ?? [])
      : [],
  );
  return [file, ...passedOn].some((each) => definesAny(each, all[each] ?? "", names));
}

/** The tests that a starter repository comes with. */
function isOurs(file: string, text: string): boolean {
  return importsOf(parseModule(file, text)).some(({ specifier }) => specifier?.startsWith("assay-judge"));
}
