/** How a submission is compiled, loaded and judged, where formats of exercises disagree. */
export interface Conventions {
  /** Types are checked in strict mode, without the browser's declarations. */
  strictTypes: boolean;
  /** A script is loose unless it says "use strict". */
  looseScripts: boolean;
  /** `export`, top-level `await`, and in JavaScript `import`, are allowed. */
  esModules: boolean;
  /** A name also finds its camelCase or snake_case twin. */
  otherCasing: boolean;
  /** `prompt()` exists, and `readline` gets its lines one by one. */
  keyboardInput: boolean;
  /** A program sees `require.main === module`. */
  runsAsMain: boolean;
  /** What loading prints is set aside. If not, it is the first step's output. */
  loadingIsSilent: boolean;
  /** A case ends with its last step. If not, that step lasts until no timer or I/O is pending. */
  dropsPendingWork: boolean;
  /** An exception goes by its name or its class, and a thrown string is a message. If not, only its class counts. */
  lenientExceptions: boolean;
  /** A program must exit with 0 unless stated, an uncaught exception gives 1, and a function may not exit. */
  exitCodesAsInNode: boolean;
  /** A missing function or output file is a wrong answer. If not, it is a runtime error. */
  missingIsWrong: boolean;
}

export const OWN_CONVENTIONS: Conventions = {
  strictTypes: true,
  looseScripts: true,
  esModules: true,
  otherCasing: true,
  keyboardInput: true,
  runsAsMain: true,
  loadingIsSilent: true,
  dropsPendingWork: true,
  lenientExceptions: true,
  exitCodesAsInNode: true,
  missingIsWrong: true,
};

export function conventionsOf(plan: { conventions?: Conventions }): Conventions {
  return plan.conventions ?? OWN_CONVENTIONS;
}
