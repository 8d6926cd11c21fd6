import { expect, test } from "vitest";
import { grade } from "../../judge/index.ts";
import { mistakes } from "../../judge/messages/en/mistakes.ts";
import { setUp } from "../support/command.ts";
import { specOf } from "../support/specs.ts";

const NUMBERS = ["f([3, 10, 2]) => 15", "f([4]) => 4", "f([]) => 0"];
const COUNTER = ["new C(2).add(3).get() => 5", "new C(0).get() => 0"];
const counter = (make: string, add = "this.total += n; return this;", get = "return this.total;") =>
  `class C {|${make}|add(n) { ${add} }|get() { ${get} }|}`;
const MAKE = "constructor(start) { this.total = start; }";

// Model-written. `|` ends a line, and `@` stands on the faulty one.
const SLIPS: [keyof typeof mistakes, string[], string][] = [
  ["boundary", ["f(18) => true", "f(17) => false", "f(30) => true"], "function f(age) {|@return age > 18;|}"],
  ["offByOne", NUMBERS, "function f(a) {|let s = 0;|@for (let i = 1; i < a.length; i++) s += a[i];|return s;|}"],
  ["precedence", ["f(2, 4) => 3", "f(10, 30) => 20"], "function f(a, b) {|@return a + b / 2;|}"],
  [
    "startingValue",
    ["f([-5, -9]) => -5", "f([2, 7]) => 7", "f([-30]) => -30"],
    "function f(a) {|@let m = 0;|for (const x of a) if (x > m) m = x;|return m;|}",
  ],
  ["rounding", ["f(7) => 4", "f(1) => 1", "f(6) => 3"], "function f(n) {|@return Math.floor(n / 2);|}"],
  ["plainQuotes", ["f('A') => 'Hi A'"], "function f(name) {|@return 'Hi ${name}';|}"],
  ["noEntry", ["f(['a', 'a']) => { a: 2 }"], "function f(a) {|const c = {};|@for (const w of a) c[w]++;|return c;|}"],
  [
    "noEntry",
    ["f(['a', 'a']) => new Map([['a', 2]])"],
    "function f(a) {|const c = new Map();|@for (const w of a) c.set(w, c.get(w) + 1);|return c;|}",
  ],
  [
    "bytes",
    ["require('fs').writeFileSync('a', 'x y'); f('a') => ['x', 'y']"],
    "function f(path) {|@const text = require('fs').readFileSync(path);|return text.split(' ');|}",
  ],
  [
    "valueFirst",
    ["f(new Map([['a', 1]])) => 'a1'"],
    "function f(m) {|let s = '';|@m.forEach((key, value) => {|s += `${key}${value}`;|});|return s;|}",
  ],
  [
    "removesInLoop",
    ["f([0, 0, 1]) => [1]", "f([1, 0]) => [1]"],
    "function f(a) {|for (let i = 0; i < a.length; i++) {|@if (a[i] === 0) a.splice(i, 1);|}|return a;|}",
  ],
  ["dotForVariable", ["f({ a: 1 }, 'a') => 1"], "function f(o, key) {|@return o.key;|}"],
  ["awaitsArray", ["f([1]) => [1]"], "async function f(a) {|@const all = await a.map(async (x) => x);|return all;|}"],
  [
    "calledAtOnce",
    ["f() => 1"],
    "function f() {|let n = 0;|return new Promise((resolve) => {|@setTimeout(resolve(n), 1);|n++;|});|}",
  ],
  [
    "innerBreak",
    ["f([[0, 5], [7]]) => 5", "f([[2], [3], [9]]) => 2", "f([[0], [4]]) => 4"],
    "function f(rows) {|let found;|for (const row of rows) {|for (const x of row) {|@if (x) { found = x; break; }|}|}|return found;|}",
  ],
  ["neverCalled", [], "@function main() {|console.log('hi');|}"],
  [
    "textNumber",
    ["f('1') => 'one'", "f('2') => 'two'"],
    "function f(day) {|@switch (day) {|case 1: return 'one';|case 2: return 'two';|}|}",
  ],
  ["textSort", ["f([10, 9]) => [9, 10]"], "function f(a) {|@return [...a].sort();|}"],
  ["booleanSort", ["f([3, 1, 2]) => [1, 2, 3]"], "function f(a) {|@return [...a].sort((x, y) => x > y);|}"],
  [
    "sharedFill",
    ["f(2) => [[1, 0], [0, 1]]"],
    "function f(n) {|@const g = Array(n).fill(Array(n).fill(0));|for (let i = 0; i < n; i++) g[i][i] = 1;|return g;|}",
  ],
  ["identity", ["f([1], [1]) => true", "f([1], [2]) => false"], "function f(a, b) {|@return a === b;|}"],
  [
    "identity",
    ["f([]) => 'none'", "f([1]) => 'some'"],
    "function f(a) {|@if (a == []) return 'none';|return 'some';|}",
  ],
  ["identity", ["f([[1], [1]]) => 1"], "function f(a) {|@return new Set(a).size;|}"],
  [
    "indexAsTruth",
    ["f([1, 2], 1) => 'yes'", "f([1], 5) => 'no'", "f([1, 2], 2) => 'yes'"],
    "function f(a, x) {|@if (a.indexOf(x)) return 'yes';|return 'no';|}",
  ],
  ["wholeArray", ["f([1, 5]) => 5"], "function f(a) {|@return Math.max(a);|}"],
  ["reduceStart", NUMBERS, "function f(a) {|@return a.reduce((s, x) => s + x);|}"],
  ["mapParseInt", ["f(['7', '8', '9']) => [7, 8, 9]"], "function f(a) {|@return a.map(parseInt);|}"],
  ["replaceOnce", ["f('a b c') => 'abc'"], "function f(s) {|@return s.replace(' ', '');|}"],
  ["splitNothing", ["f('a b c') => 3", "f('a') => 1"], "function f(s) {|@return s.split().length;|}"],
  [
    "emptyPiece",
    ["f('a,b,') => 2", "f('a') => 1"],
    "function f(s) {|@const parts = s.split(',');|return parts.length;|}",
  ],
  ["textNumbers", ["f('1,2') => [1, 2]"], "function f(s) {|@return s.split(',');|}"],
  [
    "textNumber",
    ["f('12') => 3", "f('405') => 9"],
    "function f(s) {|let t = 0;|@for (const d of s) t += d;|return t;|}",
  ],
  ["fixedIsText", ["f(1.234) => 1.23"], "function f(x) {|@return x.toFixed(2);|}"],
  ["mapAsObject", ["f(new Map([['a', 1]])) => ['a']"], "function f(m) {|@return Object.keys(m);|}"],
  [
    "mapBrackets",
    ["f('aab') => new Map([['a', 2], ['b', 1]])"],
    "function f(s) {|const m = new Map();|@for (const c of s) m[c] = (m[c] ?? 0) + 1;|return m;|}",
  ],
  ["setIndex", ["f(new Set([4])) => 4"], "function f(s) {|@return s[0];|}"],
  ["notAMethod", ["f([1, 2]) => 2"], "function f(a) {|@return a.length();|}"],
  ["noSuchMember", ["f([1, 1]) => 1"], "function f(a) {|const s = new Set(a);|@return s.length;|}"],
  ["lostResult", ["f('a') => 'A'"], "function f(s) {|@s.toUpperCase();|return s;|}"],
  [
    "changesOriginal",
    ["f([1, 2]) => false", "f([1, 1]) => true"],
    "function f(a) {|@const b = a.reverse();|return a.join() === b.join();|}",
  ],
  ["givesLength", ["f([1]) => [1, 0]"], "function f(a) {|@return a.push(0);|}"],
  ["givesNothing", ["f([1]) => [2]"], "function f(a) {|@return a.forEach((x) => x * 2);|}"],
  [
    "asyncForEach",
    NUMBERS,
    "async function f(a) {|let s = 0;|@a.forEach(async (x) => { await null; await null; await null; s += x; });|return s;|}",
  ],
  [
    "returnInForEach",
    ["f([1, -1]) => true", "f([1]) => false"],
    "function f(a) {|a.forEach((x) => {|@if (x < 0) return true;|});|return false;|}",
  ],
  ["alias", ["f([1]) => [[1], [1, 0]]"], "function f(a) {|@const b = a;|b.push(0);|return [a, b];|}"],
  ["emptyIsTrue", ["f([]) => 'none'", "f([1]) => 'some'"], "function f(a) {|@if (!a) return 'none';|return 'some';|}"],
  ["inOperator", ["f([5], 5) => true", "f([5], 0) => false"], "function f(a, x) {|@return x in a;|}"],
  ["stringAssignment", ["f('cat') => 'bat'"], "function f(s) {|@s[0] = 'b';|return s;|}"],
  ["negativeIndex", ["f([1, 2]) => 2", "f([7]) => 7"], "function f(a) {|@return a[-1];|}"],
  ["pastEnd", NUMBERS, "function f(a) {|let s = 0;|@for (let i = 0; i <= a.length; i++) s += a[i];|return s;|}"],
  [
    "bareConstant",
    ["f(1) => 'odd'", "f(2) => 'even'", "f(3) => 'odd'"],
    "function f(x) {|@if (x == 1 || 3) return 'odd';|return 'even';|}",
  ],
  [
    "assignsInCondition",
    ["f(1) => 'one'", "f(2) => 'more'"],
    "function f(x) {|@if (x = 1) return 'one';|return 'more';|}",
  ],
  ["signAfterEquals", NUMBERS, "function f(a) {|let s = 0;|@for (const x of a) s =+ x;|return s;|}"],
  ["arrayPlus", ["f([1], [2]) => [1, 2]"], "function f(a, b) {|@return a + b;|}"],
  ["repeats", ["f(3) => '***'"], "function f(n) {|@return '*' * n;|}"],
  ["caret", ["f(3, 4) => 25", "f(1, 1) => 2"], "function f(a, b) {|@return a ^ 2 + b ^ 2;|}"],
  ["fraction", ["f([1, 2, 3]) => 2", "f([1, 2]) => 2"], "function f(a) {|@const m = a.length / 2;|return a[m];|}"],
  ["negativeRemainder", ["f(-1, 5) => 4", "f(7, 5) => 2"], "function f(i, n) {|@return i % n;|}"],
  ["chained", ["f(5) => true", "f(50) => false", "f(0) => false"], "function f(x) {|@return 1 < x < 10;|}"],
  ["equalsNaN", ["f('x') => true", "f('1') => false"], "function f(s) {|@return Number(s) === NaN;|}"],
  [
    "emptyIsNotNull",
    ["f(['1', '']) => [1]"],
    "function f(a) {|const r = [];|for (const s of a)|@if (s !== null) r.push(Number(s));|return r;|}",
  ],
  [
    "nullOrUndefined",
    ["f(null) => 0", "f(undefined) => 0", "f(2) => 2"],
    "function f(x) {|@if (x === null) return 0;|return x;|}",
  ],
  ["comma", ["f(1, 2) => [2, 1]"], "function f(a, b) {|@return (b, a);|}"],
  ["comma", ["f(1, 2) => [2, 1]"], "function f(a, b) {|@a, b = b, a;|return [a, b];|}"],
  ["noConstructor", COUNTER, counter("@constuctor(start) { this.total = start; }")],
  [
    "ownThis",
    ["new C(1).add([2, 3]).get() => 6"],
    counter(MAKE, "n.forEach(function (x) {|@this.total += x;|}); return this;"),
  ],
  ["notCalled", ["f('a') => 'A'"], "function f(s) {|@return s.toUpperCase;|}"],
  ["misspelled", ["f([1]) => 1"], "function f(a) {|@return a.lenght;|}"],
  ["misspelled", COUNTER, counter(MAKE, undefined, "@return this.totl;")],
  ["misspelled", ["f(2) => 4"], "function f(number) {|@return numbr * 2;|}"],
  ["forgotNew", ["f([1]) => new Set([1])"], "function f(a) {|@return Set(a);|}"],
  ["forgotThis", COUNTER, counter(MAKE, "@total += n; return this;")],
  ["forgotThis", COUNTER, counter("@constructor(start) { let total = start; }")],
  ["assignsConstant", NUMBERS, "function f(a) {|const s = 0;|@for (const x of a) s += x;|return s;|}"],
  ["python", ["f([1]) => 1"], "function f(a) {|@return len(a);|}"],
  ["python", ["f(1) => [1]"], "function f(x) {|const r = [];|@r.append(x);|return r;|}"],
  ["python", ["f(1) => true", "f(0) => false"], "function f(x) {|@if (x) return True;|return False;|}"],
  ["python", COUNTER, counter("@__init__(start) { this.total = start; }")],
  ["keywordArgument", ["f() => 3"], "const g = (n) => n;|export const f = () =>|@g(size = 3);"],
  ["floorDivision", ["f(7) => 3", "f(10) => 5"], "function f(n) {|@const half = n // 2|return half;|}"],
  [
    "notThrown",
    ["f(-1) => Uncaught Error: no", "f(1) => 1"],
    "function f(x) {|@if (x < 0) return new Error('no');|return x;|}",
  ],
  ["printsInstead", ["f(1) => 2"], "function f(x) {|@console.log(x + 1);|}"],
  ["returnsInstead", ["f('hi') => | hi"], "function f(x) {|@return x;|}"],
  ["forgotReturn", ["f([1]) => [2]"], "function f(a) {|return a.map((x) => {|@x * 2;|});|}"],
  ["endsWithoutReturn", NUMBERS, "function f(a) {|let s = 0;|@for (const x of a) s += x;|}"],
  ["returnAlone", ["f(1) => 2"], "function f(x) {|@return|x + 1;|}"],
  [
    "returnInLoop",
    ["f([1, 2]) => 3", "f([4]) => 4"],
    "function f(a) {|let s = 0;|for (const x of a) {|s += x;|@return s;|}|}",
  ],
  ["notThis", COUNTER, counter(MAKE, "this.total += n;|@return this.total;")],
  ["forgotAwait", ["f(async () => 1) => 2"], "async function f(g) {|@const x = g();|return x + 1;|}"],
  ["emptyBody", ["f(1) => 'a'", "f(0) => 'b'"], "function f(x) {|@if (x > 0);|{ return 'a'; }|return 'b';|}"],
  [
    "fallsThrough",
    ["f(1) => 'a'", "f(2) => 'b'"],
    "function f(x) {|let r;|switch (x) {|@case 1: r = 'a';|case 2: r = 'b';|}|return r;|}",
  ],
  ["demoLeavesState", ["f(); f() => 2", "f() => 1"], "let n = 0;|function f() { return ++n; }|@console.log(f());"],
  [
    "neverChanges",
    ["f(3) => 3", "f(1) => 0"],
    "function f(n) {|let i = 0, s = 0;|@while (i < n) {|s += i;|}|return s;|}",
  ],
  ["forIn", NUMBERS, "function f(a) {|let s = 0;|@for (const x in a) s += x;|return s;|}"],
  ["forOfObject", ["f({ a: 1 }) => 'a'"], "function f(o) {|let s = '';|@for (const k of o) s += k;|return s;|}"],
  [
    "forOfMap",
    ["f(new Map([['a', 1]])) => 'a'"],
    "function f(m) {|let s = '';|@for (const k of m) s += k;|return s;|}",
  ],
  [
    "otherCounter",
    ["f(2) => 4", "f(3) => 9"],
    "function f(n) {|let s = 0;|for (let i = 0; i < n; i++)|@for (let j = 0; j < n; i++) s++;|return s;|}",
  ],
  ["noStart", NUMBERS, "function f(a) {|@let s;|for (const x of a) s += x;|return s;|}"],
  [
    "shadows",
    ["f(1) => 'yes'", "f(0) => 'no'"],
    "function f(x) {|let r = 'no';|if (x) {|@let r = 'yes';|}|return r;|}",
  ],
  [
    "startsAgain",
    ["f([1, 2]) => [1, 3]"],
    "function f(a) {|const r = [];|for (const x of a) {|@let s = 0;|s += x;|r.push(s);|}|return r;|}",
  ],
  ["keptBetweenCalls", ["f([1]); f([2]) => 2"], "@let s = 0;|function f(a) {|for (const x of a) s += x;|return s;|}"],
];

test.each(SLIPS)("%s is named on its line: %j", async (name, examples, written) => {
  const lines = written.split(/(?<!\|)\|(?!\|)/);
  const cases = examples.map((example) => `> ${example.replace(/ => (?!.* => )/, "\n")}`);
  const prints = examples.length === 0 && [{ stdout: "hi\n" }];
  const { exercise, submission } = setUp(
    { "spec.yaml": specOf({ main: prints || cases }) },
    { "code.js": lines.join("\n").replace("@", "") },
  );
  const [blamed] = (await grade(exercise, submission)).annotations;
  const said = mistakes[name];
  const longest = (typeof said === "string" ? said : said("|")).split("|").sort((a, b) => b.length - a.length)[0];
  expect(blamed).toMatchObject({
    row: lines.findIndex((line) => line.includes("@")),
    text: expect.stringContaining(longest),
  });
});

test.each([
  ["readFlieSync", true],
  ["readdirSync", false],
  ["readlinkSync", false],
])("whether fs.%s is called a misspelling: %s", async (name, isCalledSo) => {
  const { exercise, submission } = setUp(
    { "spec.yaml": specOf({ main: [{ transcript: '> f("a")\n"hi"', files: { a: "hi" } }] }) },
    { "code.js": `const fs = require("fs");\nconst f = (path) => fs.${name}(path).toString();` },
  );
  const { annotations } = await grade(exercise, submission);
  expect(annotations).toMatchObject([{ row: 1 }]);
  expect(annotations[0].text.includes("misspelled")).toBe(isCalledSo);
});

test("every known mistake has an example here", () => {
  expect([...new Set(SLIPS.map(([name]) => name))].sort()).toEqual(Object.keys(mistakes).sort());
});
