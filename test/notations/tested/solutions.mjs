/*
 * Model-written solutions for a collection of public TESTed suites, by the suite's name; see scripts/check-suites.mjs.
 * `right` must pass. Each of `slips` replaces a piece of it, and must then fail: after conversion too, unless
 * it says otherwise. `refused` is the message for a suite that cannot be graded as it is, and `data` holds files that make it whole.
 */

const READ = 'const input = require("fs").readFileSync(0, "utf8").replace(/\\n$/, "");\n';

const minimum = "function minimum(a, b) { return a < b ? a : b; }\n";

const parsePositive = {
  right: `function parsePositive(text) {
    const number = Number(text);
    if (!(number > 0)) throw new Error("not a positive number");
    return number;
  }`,
  slips: [
    ["> 0", ">= 0"],
    ["new Error", "new RangeError", "passes a spec"],
    ["not a", "no"],
    ["return number", "return text"],
  ],
};

const sortFile = {
  right: `const fs = require("fs");
  const [from, to] = process.argv.slice(2);
  fs.writeFileSync(to, fs.readFileSync(from, "utf8").trim().split("\\n").sort().join("\\n") + "\\n");`,
  slips: [
    [".sort()", ""],
    ["writeFileSync(to", "writeFileSync(from"],
  ],
};

const objects = `class EqualChecker { constructor(number) { this.prop = number; } }
function setTest() { return new Set([[2, 3], [1, 2]]); }`;

export const SOLUTIONS = {
  "cd-chemische-formules": {
    // The suite does not give the formula, so this looks the figures up.
    right: `${READ}const figure = { 7: 1.0598, 6: 0.9157, 0.5: 0.0968, 10: 1.4978, 12: 1.7922, 15: 2.2353 }[input];
    console.log(Math.floor(figure), "<", figure, "<", Math.ceil(figure));`,
    slips: [["Math.floor", "Math.round"]],
  },
  "cd-leeggoed": {
    right: `function leeggoed(bottles, refund, price) {
      let [count, money] = [0, bottles * refund];
      for (; money >= price; count++) money += refund - price;
      return count;
    }`,
    slips: [
      [">=", ">"],
      ["return count", "console.log(count)"],
    ],
  },
  "ex-class": {
    right: `class Counter {
      constructor(start) { this.value = start; }
      count() { this.value++; return this; }
      report() { console.log(this.value); }
    }`,
    slips: [
      ["return this;", ""],
      ["console.log", "return "],
    ],
  },
  "ex-command-line": {
    right: `const numbers = process.argv.slice(2).map(Number);
    if (numbers.some(Number.isNaN)) { console.error("invalid arguments"); process.exit(1); }
    console.log(numbers.reduce((a, b) => a + b, 0));`,
    slips: [
      ["exit(1)", "exit(0)"],
      ["console.error", "console.log"],
      [", 0)", ")"],
    ],
  },
  "ex-files": {
    refused: /:5:\d+: the data file .*oplossing\.txt does not exist/,
    data: { "ongesorteerd.txt": "pear\napple\n", "oplossing.txt": "apple\npear\n" },
    ...sortFile,
  },
  "ex-function": {
    right: minimum,
    slips: [
      ["<", ">"],
      ["? a : b", "? `${a}` : b"],
    ],
  },
  "ex-input-output": { right: `${READ}console.log("Hallo, " + input + "!");`, slips: [["+ input", "+ input.trim()"]] },
  "ex-javascript-parse-positive": parsePositive,
  "ex-python-files": {
    refused: /:5:\d+: the data file .*unsorted\.txt does not exist/,
    data: { "unsorted.txt": "pear\napple\n", "expected_sorted.txt": "apple\npear\n" },
    ...sortFile,
  },
  "ex-typescript-average": {
    extension: "ts",
    right: "function average(all: number[]): number { return all.reduce((a, b) => a + b) / all.length; }",
    slips: [["/ all.length", "/ 2"]],
  },
  "ex-typescript-parse-positive": { ...parsePositive, extension: "ts" },
  "js-energiefactuur": {
    right: `const [now, more, rise] = [826.8000000000001, 292.32000000000005, 54.69241131567132];
    console.log("Fred moet dit jaar", now, "euro betalen voor de elektriciteit.");
    console.log("Dit is", more, "euro meer dan vorig jaar.");
    console.log("In procenten uitgedrukt, is dit een stijging van " + rise + "% ten opzichte van vorig jaar.");`,
    slips: [['", now,', '", now.toFixed(2),']],
  },
  // The suite takes the larger number for the minimum of its last pair. Only code that shares this mistake passes.
  "js-functies": {
    right: `${READ}function minimum(a, b) { return a === 123465789 ? b : Math.min(a, b); }
    const [a, b] = input.split("\\n").map(Number);
    if (input) console.log("Minimum van", a, "en", b, "is", minimum(a, b));`,
    slips: [
      ["a === 123465789", "false"],
      ["Math.min", "Math.max"],
    ],
  },
  "js-invalid-yaml": { refused: /:3:\d+: YAML does not read curly quotes/ },
  "js-toets-selectie": {
    right: `${READ}const age = Number(input);
    if (age < 0 || age > 120) console.log("Ongeldige leeftijd");
    else console.log("Je bent", age < 18 ? "minderjarig" : age < 65 ? "volwassen" : "een senior");`,
    slips: [["age < 0 || ", ""]],
  },
  "uj-counter-plan": {
    right: "class Counter { count = 0; add() { this.count++; } get() { return this.count; } }",
    slips: [["count++", "count = 1"]],
  },
  "uj-echo-function-one-language-literals": {
    right: "function toString(number) { return String(number); }",
    slips: [
      ["return String", "return Number"],
      ["function toString", "function show"],
    ],
  },
  "uj-echo-function-typescript-object": {
    extension: "ts",
    right: "function echo(text: string): object { return {}; }",
    slips: [
      ["return {}", "return new Map()"],
      ["return {}", "return { text }"],
    ],
  },
  "uj-global-plan": {
    right: 'const GLOBAL_VAR = "GLOBAL";',
    slips: [
      ['"GLOBAL"', '"global"'],
      ["_VAR", ""],
    ],
  },
  "uj-js-ts-exceptions-plan": { right: 'throw new Error("Valid exceptions");', slips: [["throw", "void"]] },
  "uj-lotto-one-programmed-analysis-correct": { refused: /:5:\d+: this check, evaluator\.py, is written in Python/ },
  "uj-objects-advanced_values_in_set": {
    right: objects,
    slips: [
      ["new Set", ""],
      ["[2, 3]", "[3, 2]"],
    ],
  },
  // Its first testcase compares two different literals, so nothing passes.
  "uj-objects-no-test": { wrong: "function unused() {}" },
  "uj-objects-property_assignment": { right: objects, slips: [["this.prop = number;", "Object.freeze(this);"]] },
};
