import type { Kind } from "../../values/value.ts";
import { counted } from "../counted.ts";

const kinds: Record<Kind, string> = {
  null: "`null`",
  undefined: "`undefined`",
  boolean: "a boolean",
  number: "a number",
  string: "a string",
  bigint: "a BigInt",
  symbol: "a symbol",
  array: "an array",
  typed: "a typed array",
  set: "a Set",
  map: "a Map",
  dict: "a Map",
  object: "a plain object",
  date: "a Date",
  regexp: "a regular expression",
  error: "an Error",
  function: "a function",
  opaque: "an iterator or another value that cannot be compared",
  hole: "a hole (an index that was never assigned)",
  markup: "a node of the document",
  cycle: "a reference to a value that contains it",
  cut: "a value that is too large",
};

export const feedback = {
  kinds,
  instanceOf: (name: string) => `an instance of \`${name}\``,
  result: "The result",
  inResult: (path: string) => `In the result, \`${path}\``,
  unhandled: { rejection: "Unhandled rejection:", callback: "Uncaught in a callback:" },
  about: { stdout: "Standard output", stderr: "Standard error", file: "File" },
  noException: "no exception",
  cannotGoOn: (cause: string) => `no result (${cause})`,
  noFile: "no such file",
  passesCheck: "a result that passes the exercise's check",

  syntaxError: (place: string, text: string) => `Syntax error at ${place}: ${text}`,
  typeErrors: (n: number) => `This exercise needs code without type errors, and yours has ${counted(n, "type error")}.`,
  moduleSyntax:
    "This exercise takes a plain script: leave out `export` and top-level `await`, and in JavaScript use `require` for `import`.",
  typesUnchecked: "The types could not be checked.",
  missingModule: (name: string) =>
    `\`${name}\` is not part of your submission. To use several files, hand in their folder.`,
  otherCase: (name: string, file: string) =>
    `\`${name}\` differs from your file \`${file}\` in upper and lower case. Windows and macOS ignore that, but Linux does not. Write both the same.`,
  exactPath: (name: string, file: string) =>
    `In an \`.mjs\` file, Node needs the whole name of an imported file: \`${name}\` does not find \`${file}\`.`,
  missingPackage: (name: string) =>
    `\`${name}\` cannot be imported: only Node's own modules and your own files are available.`,
  unlistedPackage: (name: string, allowed: string) =>
    `\`${name}\` cannot be imported. Besides Node's own modules and your own files, this exercise allows ${allowed}.`,
  tooLarge: (size: string, files: number) => `Your submission is too large: the limit is ${size} in ${files} files.`,
  tooComplex: (time: string) => `Your code is too complex to compile: the limit is ${time}.`,
  noCode: "Your submission holds no TypeScript or JavaScript file.",
  gradedFile: (graded: string, others: string) =>
    `Graded: ${graded}. Not graded, but also with code for this exercise: ${others}. Keep only what should be graded.`,
  topLevelOutput: "Your file prints when it is loaded. The tests ignore that output.",
  failedToLoad:
    "This happened while your file was being loaded, before any call. Look at the code outside your functions.",

  time: (limit: string) =>
    `This ran longer than the limit of ${limit}. Look for a loop that never ends, or for a faster method.`,
  sleep: (limit: string) =>
    `This was still waiting after ${limit}. Look for a promise that never settles, or a timer that is never stopped.`,
  never: "This waits for a promise that never settles. Make sure that every path resolves or rejects it.",
  memory: (limit: string) =>
    `This used more than the limit of ${limit} of memory. Look for something that keeps growing.`,
  output: (limit: string) =>
    `This printed more than the limit of ${limit}. Remove debug prints from loops, or look for a loop that never ends.`,
  files: (limit: string, files: number) => `This wrote more than the limit of ${limit} in ${files} files.`,
  crash: "Your code made its process crash.",
  total: (limit: string) => `Your submission used up its total time of ${limit}.`,
  exited: (code: number) =>
    `Your code called \`process.exit(${code})\`, which ends the whole program. Return a value or throw an error instead.`,
  missing: (name: string) => `Your submission does not define \`${name}\`.`,
  misspelled: (name: string, near: string) =>
    `Your submission does not define \`${name}\`, but it does define \`${near}\`. Check the spelling.`,

  skippedAfterStops: "Not run, because your code had to be stopped twice in this tab.",
  skippedAfterLoad: "Not run, because your file does not finish loading.",
  skippedAfterTotal: (limit: string) => `Not run, because your submission used up its total time of ${limit}.`,

  thrownAt: "The exception came from:",
  recursion: "The calls are nested too deeply. Look for recursion that never reaches its base case.",
  shallowOverflow:
    "This is no endless recursion. The stack also runs out when a very long array is spread into a call.",
  denied: "A submission can only use the files in its working directory, and cannot start other programs.",
  newerFeature: (name: string, node: string) =>
    `\`${name}\` is newer than ${node}, which runs your code. Do without it.`,
  perhapsNewer: (name: string, node: string) =>
    `If this is meant to be \`${name}\`: that is newer than ${node}, which runs your code.`,
  rejection: "A promise was rejected and nothing handled it. An `await` is probably missing.",
  callback: "This exception was thrown in a callback, where the caller cannot catch it.",
  returnsError: "You return an error. Use `throw` instead of `return`.",
  printed: "You printed:",
  printedErrors: "You printed on standard error:",

  printsAnswer: "You print the right answer, but return nothing. Use `return` instead of `console.log`.",
  returnsNothing: "Look for a missing `return`, or for a property or an index that does not exist.",
  returnsOutput: "You return the text, but it has to be printed. Use `console.log`.",
  unwantedOutput: "Nothing may be printed here, also not by code outside your functions.",
  emptyLine: "You print an empty line, but nothing may be printed here.",
  lastNewline: "The only difference is the newline at the very end.",
  unwantedValue: "Nothing may be returned here.",
  wholeOrReal: "This exercise tells whole numbers from real ones, and your result is of the other sort.",
  thrownString: "You throw a string. Throw an `Error` with that message instead.",
  stringPasses: "You throw a string. That passes here, but an `Error` is better: it tells where it came from.",
  otherClass: (name: string) => `What is thrown must be an instance of \`${name}\`, or of a subclass.`,
  lacksMethod: "This exception comes from calling a method that does not exist, so it is not the expected one.",
  isPromise: "You return a promise, but the value itself is expected. Leave out `async`.",
  isNoPromise: "You return the value itself, but a promise of it is expected. Make the function `async`.",
  returnsCopy: "You return another object with the same contents. Return `this`, the object itself.",
  leavesArgument: "This call has to change its argument, but leaves it as it was.",
  returnsInstead: "You return the right result, but this call has to change its argument itself.",
  staysSilent: "Nothing may be printed by this call, although it prints for other inputs.",
  lacksMembers: (subject: string, members: string) => `${subject} lacks ${members}, which must be public.`,
  printsNothing: "You printed nothing.",
  promises:
    "Your result holds promises, not their values. Use `await` on them, or `await Promise.all(...)` on an array.",
  tooBig: "Your result is too large or too deeply nested to be compared.",
  unreadable: (subject: string) => `${subject} throws an exception when it is read.`,
  wrongKind: (subject: string, expected: string, actual: string) =>
    `${subject} should be ${expected}, but is ${actual}.`,
  wrongOrder: (subject: string) => `${subject} has the right items, but in another order.`,
  duplicate: (subject: string, member: string) =>
    `${subject} holds \`${member}\` more than once. A Set tells arrays and objects apart by identity, not by their contents.`,
  wrongLength: (subject: string, expected: number, actual: number) =>
    `${subject} should have ${counted(expected, "item")}, but has ${actual}.`,
  lacks: (subject: string, members: string) => `${subject} lacks ${members}.`,
  surplus: (subject: string, members: string) => `${subject} should not hold ${members}.`,
  lacksAt: (subject: string, members: string, index: number) => `${subject} lacks ${members} at index ${index}.`,
  surplusAt: (subject: string, members: string, index: number) =>
    `${subject} should not hold ${members} at index ${index}.`,
  lacksKeys: (subject: string, keys: string) => `${subject} has no entry for ${keys}.`,
  surplusKeys: (subject: string, keys: string) => `${subject} should have no entry for ${keys}.`,
  andMore: (list: string, n: number) => `${list} and ${n} more`,
  differsAt: (path: string, expected: string, actual: string) =>
    `The first difference is at \`${path}\`: expected \`${expected}\`, but got \`${actual}\`.`,
  onlySpaces: "The only difference is in spaces or line breaks.",
  onlyCase: "The only difference is in upper and lower case.",
  onlyInvisible: "The only difference is in characters that are invisible, or that look the same.",
  linesReordered: "You print the right lines, but in another order.",
  differsOnLine: (line: number) => `The first difference is on line ${line}.`,

  changesArgument: "This call changes its argument. Work on a copy instead.",
  changedEarlier: (call: string, name: string) =>
    `\`${call}\` changed its argument \`${name}\`, and that is why a later step goes wrong. Work on a copy instead.`,
  keepsState:
    "This call is right on its own, but wrong after an earlier one: your code keeps state between calls. Look for a variable outside your functions. These calls reproduce it:",
  afterEarlierCalls: (n: number) => `This went wrong after ${counted(n, "earlier call")} with other inputs.`,
  sequencesHeld: (runs: number, length: number) => `Right on ${runs} generated sequences of up to ${length} steps.`,
  sequenceFound: "This sequence was generated, and is the shortest one found on which your code goes wrong.",
  hint: (text: string) => `Hint: ${text}`,
  held: (n: number) => `Right on ${counted(n, "generated input")}.`,
  counterexample: "This input was generated, and is the smallest one found on which your code goes wrong.",
  generated: "This input was generated.",
};
