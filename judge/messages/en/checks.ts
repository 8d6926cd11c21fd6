import { counted } from "../counted.ts";

export const checks = {
  types: {
    explodes: "The compiler gives up on this type: it is too deep or too large, or has no end.",
    rejected: "This code should compile, but with your types it does not:",
    accepted: "This code should be a type error, but your types allow it.",
    otherError: "This code should be a type error, but with your types it fails for another reason:",
    noType: "With your types, this does not compile:",
    isAny: "`any` switches type checking off, so it equals no other type.",
    augments: "Your `declare global` and `declare module` blocks do not count in type cases.",
    readsAlike: "The two types read alike here, and differ deeper down.",
  },
  rules: {
    titles: {
      forbid: (what: string) => `No ${what}`,
      require: (what: string) => `Uses ${what}`,
      lint: (): string => "Style",
    },
    within: (names: string) => ` in ${names}`,
    nouns: {
      loops: "loops",
      recursion: "recursion",
      any: "`any`",
      casts: "casts",
      directives: "`@ts-` directives",
      var: "`var`",
      mutation: "mutation",
      imports: "modules of Node",
    },
    reasons: {
      loops: "This is a loop.",
      recursion: "This call can lead back to itself.",
      implicitAny: "This has no type, which makes it `any`.",
      casts: "This is a cast.",
      directives: "This comment silences the type checker.",
      mutation: "This changes a variable or an object.",
    },
    forbidden: (what: string, where: string) =>
      `The exercise does not allow ${what}${where}${where && ", or in the code that it uses"}.`,
    required: (what: string, where: string) => `The exercise asks for ${what}${where}, and none was found.`,
    lint: (rule: string, text: string) => `${text} (lint rule ${rule})`,
    noCode: "Your submission has no code to check.",
    morePlaces: (count: number) => `There ${count === 1 ? "is" : "are"} ${counted(count, "more place")}.`,
  },
  tests: {
    bug: (number: number) => `Bug ${number}`,
    none: "No tests were found. Write them for vitest, with `test` or `it`, in a file such as `solution.test.ts`.",
    noneRuns: "No test was run: your test files hold none, or skip them all.",
    rejectsRight: "This test fails on a right solution.",
    failsHere: "This is where it fails.",
    failsOutside: "With a right solution, your tests fail outside any test, or leave an error unhandled.",
    onlySome: "Another right solution passes, so your tests expect something that the statement does not promise.",
    mustPass: "Tests earn points only when they all pass on every right solution.",
    stopped: (file: string, limit: string) =>
      `With a right solution, the tests in ${file} do not come to an end within ${limit} and the limit on memory.`,
    unknownImport: (name: string) =>
      `Your tests import \`${name}\`, which the exercise does not ask for. They have to work with any right solution.`,
    unsupported: (name: string) => `The judge cannot run tests that use \`${name}\`.`,
    missed: "All your tests pass on a solution with this bug.",
    within: (name: string) => `The bug shows in \`${name}\`.`,
  },
};
