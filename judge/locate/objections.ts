import { MachineError } from "../base/problem.ts";
import type { Compiler } from "../compile/compiler.ts";
import { lint } from "../compile/linter.ts";
import type { Diagnostic } from "../compile/program.ts";
import type { Words } from "../messages/causes.ts";
import type { Cause } from "../model/result.ts";
import type { Instrumented } from "./instrumented.ts";
import type { Check } from "./survey.ts";

export type Objection = Diagnostic & { tool: "typeChecker" | "linter" };

/** Only those about code that cannot do what it seems to, whatever its style or its annotations. */
const RULES = `array-callback-return for-direction getter-return no-constant-binary-expression no-dupe-class-members
  no-dupe-else-if no-dupe-keys no-duplicate-case no-self-assign no-self-compare no-unmodified-loop-condition
  no-unsafe-finally no-unsafe-negation use-isnan valid-typeof oxc/bad-array-method-on-arguments oxc/bad-bitwise-operator
  oxc/bad-char-at-comparison oxc/bad-comparison-sequence oxc/bad-min-max-func oxc/bad-object-literal-comparison
  oxc/const-comparisons oxc/erasing-op oxc/misrefactored-assign-op oxc/missing-throw oxc/uninvoked-array-callback`.split(
  /\s+/,
);

/** TypeScript's numbers for its errors of that sort. */
const TYPE_ERRORS = new Set(
  Object.values({
    misspelledProperty: 2551,
    readOnly: 2540,
    comparisonNeverHolds: 2367,
    idleComma: 2695,
    functionNotCalled: 2774,
    promiseAsCondition: 2801,
    comparedByReference: 2839,
    alwaysTruthy: 2872,
    alwaysFalsy: 2873,
    usedBeforeDeclaration: 2448,
    voidAsCondition: 1345,
  }),
);

/** What the type checker and the linter find, in JavaScript too. A tool that cannot cope with the code finds nothing. */
export function objectionsTo(files: Record<string, string>, compiler: Compiler): Promise<Objection[]> {
  const from = (tool: Objection["tool"], found: Promise<Diagnostic[]>): Promise<Objection[]> =>
    found.then(
      (all) => all.map((diagnostic) => ({ ...diagnostic, tool })),
      (error: unknown) => (error instanceof MachineError ? Promise.reject(error) : []),
    );
  const checked = Object.keys(files).filter((file) => !file.endsWith(".json"));
  const typeErrors = compiler
    .check(files, checked, { strict: true, noImplicitAny: false, checkJs: true })
    .then((all) => all.filter(({ code = 0 }) => TYPE_ERRORS.has(code)));
  const found = Promise.all([from("typeChecker", typeErrors), from("linter", lint(files, RULES))]).then((all) =>
    all.flat(),
  );
  // Nobody waits for it if a repair is found after all.
  found.catch(() => undefined);
  return found;
}

/** The first on a line that the failing step itself ran. */
export function objectionAt(
  code: Instrumented,
  objections: readonly Objection[],
  check: Check,
  words: Words,
): Cause | undefined {
  const ran = ({ file, line }: Objection): boolean =>
    (code.outlines.get(file)?.nodes ?? []).some(
      (node) =>
        check.passed.get(code.siteOf(file, node)?.id ?? -1)?.step === check.endedIn &&
        code.placeOf(file, node.start).line === line,
    );
  const found = objections.find(ran);
  if (!found) return undefined;
  const { file, line, column, tool, text } = found;
  // TypeScript's guess at what was meant would give away the fix.
  const [told = "", guess] = (text.split("\n")[0] ?? "").split(/ (?=Did you mean)/);
  return { file, line, column, text: words.flagged(words[tool], told), fix: guess };
}
