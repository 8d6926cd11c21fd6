import { TEST_NAME, TOOLING, type Submission } from "../../compile/submission.ts";
import { importsOf } from "../../source/imports.ts";
import { parseModule } from "../../source/module.ts";
import { holdsTests } from "../../source/test-code.ts";
import type { Course, Exercise } from "../gradebook/exercises.ts";
import { isCode, nameOf, type Entry } from "./entry.ts";
import { readFiles, withImports, type File } from "./files.ts";
import { originalName } from "./renamed.ts";
import { isMeantFor, scopeOf } from "./scope.ts";
import type { Upload } from "./students.ts";
import { latestVersions, recentVersions, withoutCopies } from "./versions.ts";

/** A student's own tests for this exercise, with what they import. Undefined when there are none. */
export async function testsAmong(
  all: Entry[],
  upload: Upload,
  exercise: Exercise,
  course: Course,
): Promise<Submission["tests"]> {
  const isTest = (entry: Entry): boolean => TEST_NAME.test(originalName(entry));
  const code = all.filter(
    (entry) =>
      entry.read &&
      isCode(nameOf(entry)) &&
      !entry.path.slice(0, isTest(entry) ? -1 : undefined).some((part) => TOOLING.test(part)),
  );
  // `median.test.ts` is named for the exercise just as `median.ts` is.
  const plain = (entry: Entry): Entry => ({
    ...entry,
    path: [...entry.path.slice(0, -1), nameOf(entry).replace(/\.(test|spec)(?=[.-])/, "")],
  });
  const originals = new Map(code.map((entry) => [plain(entry), entry]));
  const isForIt = isMeantFor(upload, course);
  const scope = scopeOf([...originals.keys()], exercise, course, isForIt);
  const read = await readFiles(recentVersions(scope.entries.map((entry) => originals.get(entry) as Entry)));
  if (!read) return scope.isNamed || isForIt ? null : undefined;
  const isAbout = (file: File): boolean =>
    importsOf(parseModule(nameOf(file), file.text)).some(({ names = [] }) =>
      names.some((name) => exercise.plan.tested?.names.includes(name)),
    );
  const tests = withoutCopies(latestVersions(read, [])).filter(
    (file) =>
      (isTest(file) || holdsTests(parseModule(nameOf(file), file.text))) && (scope.isNamed || isForIt || isAbout(file)),
  );
  const [first] = tests;
  if (!first) return undefined;
  const files = await withImports(tests, all);
  if (!files) return null;
  const depth = first.path.findIndex((part, at) =>
    files.some(({ path }) => path[at] !== part || at === path.length - 1),
  );
  return Object.fromEntries(files.map(({ path, text }) => [path.slice(depth).join("/"), text]));
}
