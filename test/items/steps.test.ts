import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { encode } from "../../judge/values/encode.ts";
import { toSource } from "../../judge/values/print.ts";
import { asTranscript, messagesOf, planOf } from "../spec/plan-of.ts";

const stepsOf = async (transcript: string, reference?: string) =>
  (await planOf(asTranscript(transcript), reference)).tabs[0]!.items[0]!.steps;

test.each<[string, object]>([
  ["", {}],
  ["// a remark", {}],
  ["null", { value: null }],
  ["undefined // nothing", { value: encode(undefined) }],
  ["-0", { value: encode(-0) }],
  ["{ a: 1 }", { value: encode({ a: 1 }) }],
  ["[\n  1n,\n\n  'two',\n]", { value: encode([1n, "two"]) }],
  ["new Set<number>([1 as number])", { value: encode(new Set([1])) }],
  ["Array.from({ length: 2 }, (_, i) => i / 2)", { value: [0, 0.5] }],
  ["`a\n| b`", { value: "a\n| b" }],
  ['"“quoted”"', { value: "“quoted”" }],
  ["|  a\n|\n| > b\n3", { stdout: " a\n\n> b\n", looseLineEnds: true, value: 3 }],
  ["Uncaught RangeError: a: b\nc", { exception: { name: "RangeError", message: "a: b\nc" } }],
  ["Uncaught AssertionError [ERR_ASSERTION]: no", { exception: { name: "AssertionError", message: "no" } }],
  ["Uncaught TypeError", { exception: { name: "TypeError" } }],
  ["Uncaught 'it\\'s'", { exception: { message: "it's" } }],
  ["Uncaught", { exception: {} }],
])("%j under a prompt", async (below, expected) => {
  const [step] = await stepsOf(`> f()\n${below}`);
  expect({ expected: step!.expected, ask: step!.ask }).toEqual({ expected });
});

test("a printed value is read back as itself", async () => {
  const values = fc
    .anything({ withBigInt: true, withMap: true, withSet: true, withDate: true, maxDepth: 2 })
    .map(encode);
  const property = fc.asyncProperty(values, async (value) => {
    expect((await stepsOf(`> f()\n${toSource(value)}`))[0]!.expected.value).toEqual(value);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a date means the same in every time zone", async () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => void vi.unstubAllEnvs());
  const [step] = await stepsOf("> f()\nnew Date(2024, 0, 1)");
  expect(step!.expected.value).toEqual({ t: "date", text: "2024-01-01T00:00:00.000Z" });
  expect(new Date(0).getHours()).toBe(9);
});

test("the reference is asked for `?`, and for values that name a variable or one of its own names", async () => {
  const steps = await stepsOf("> const a: number[] = []\n> f(a)\n| hi\n?\n> f(a)\n[a, new Point()]");
  expect(steps).toMatchObject([
    { line: 5, shown: "const a: number[] = []", code: { declares: ["a"] } },
    { line: 6, code: { needs: ["f"], reads: ["a"] }, expected: { stdout: "hi\n" }, ask: { result: true } },
    { line: 9, ask: { value: { needs: ["Point"], reads: ["a"] } } },
  ]);
});

test.each([
  ["export function isNaN() {}", ["isNaN"]],
  ["const isNaN = () => 1;", ["isNaN"]],
  ["export { check as isNaN };", ["isNaN"]],
  ["function f() {\n  const isNaN = 1;\n}", []],
])("with the reference %j, isNaN comes from the submission: %j", async (reference, needs) => {
  expect((await stepsOf("> isNaN(1)", reference))[0]!.code!.needs).toEqual(needs);
});

test("what Node's REPL prints can be pasted", async () => {
  const steps = await stepsOf("> const a = 1\nundefined\n> { a, b: 2 }\n{ a: 1, b: 2 }\n>");
  expect(steps.map(({ expected }) => expected)).toEqual([{}, { value: encode({ a: 1, b: 2 }) }]);
});

test.each<[string, RegExp]>([
  ["f(1)\n2", /^5:9 a transcript must start with a prompt/],
  ["// nothing yet", /^5:9 this case has no steps/],
  ["> f(1 2)", /^5:9 Expected/],
  ["> const a = f(1 2)\n> f()\na", /^5:9 Expected/],
  ["> f(1,\n  “a”)", /^6:11 curly quotes/],
  ["> f()\n‘a’", /^6:9 curly quotes/],
  ["> const a = f()\n3", /^6:9 a declaration/],
  ["> f()\n| a\nhello", /^7:9 the expected value uses hello.*quotes.*`\| `/],
  ["> f()\nhello world", /^6:9 .*not an expression.*quotes/],
  ["> f()\nTrue", /notation: python/],
  ["> f()\nRangeError: empty", /^6:9 .*Uncaught Name: message/],
  ["> f()\nUncaught two words", /^6:9 this exception cannot be read/],
  ["> f()\nSet(2) { 1, 2 }", /new Set/],
  ["> f()\n1, 2", /need \[ \]/],
  ["> f()\n012", /^6:9 .*[Oo]ctal/],
  ["> f()\n1\n>f()", /space after the `>`/],
  ["> f()\n1\n| a", /^7:9 a printed line stands after/],
  ["> f()\n| a\n\n| b", /^7:1 an empty line/],
  ["> f()\n() => 1", /^6:9 the expected value is a function/],
  ["> f()\nPoint", /is a function/],
  ["> f()\nPromise.reject(1)", /cannot be compared/],
  ["> f()\nArray(3e6).fill(0)", /too large/],
  ["> f()\nJSON.parse('{')", /^6:9 the expected value cannot be computed/],
  ["> f()\n(() => { for (;;); })()", /did not finish within 2 s/],
])("%j is a mistake", async (transcript, message) => {
  expect(await messagesOf(asTranscript(transcript))).toEqual([expect.stringMatching(message)]);
});
