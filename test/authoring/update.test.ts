import { expect, test } from "vitest";
import { listed, tabWith, verify, verifyIn } from "./verify-support.ts";

const SOLUTION = `import { readFileSync, writeFileSync } from "node:fs";
export const same = (value: unknown): unknown => value;
export const read = (): string => readFileSync("in.txt", "utf8");
export const save = (text: string): void => writeFileSync("out.txt", text);
export const say = (text: string): void => console.log(text);
export function fail(message: string): never { throw new RangeError(message); }
export const pairs = (n: number): Set<[number, string]> => new Set([[n, "it's"]]);
export const table = (): Map<string, boolean | null> => new Map([["a", true], ["b", null]]);
export class Point { x = 1; }
`;

const update = (spec: string | Buffer, solution = SOLUTION) =>
  verify({ "spec.yaml": spec, "solution.ts": solution }, "--update");

/** `«answer»` is a `?` before the update; `«old→new»` says what was there. */
const before = (marked: string) => marked.replace(/«(?:([^»]*)→)?[^»]*»/g, (_, asked) => asked ?? "?");
const after = (marked: string) => marked.replace(/«(?:[^»]*?→)?([^»]*)»/g, "$1");

const MARKED = `# Café ?
tabs:
    -   tab: one   # a comment
        cases:
        - &shared |
          > same([1, "é", new Set([NaN])])   
          «[1, "é", new Set([NaN])]» // stays

          > say("a\\n\\nb")
          «| a
          |
          | b
          undefined»
          > fail("no")
          «Uncaught RangeError: no»
        - *shared
        - "> same(1)\\n«1»\\n> same(2)\\n«2»"  # quoted
        - { transcript: "> save('x')", writes: { out.txt: "«x»" } }
`;

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
test.each([
  ["UTF-8", (text: string) => Buffer.from(text)],
  ["a BOM and CRLF", (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", utf16],
  ["big-endian UTF-16", (text: string) => utf16(text).swap16()],
  ["Windows-1252", (text: string) => Buffer.from(text, "latin1")],
])("only the question marks change in a file with %s", async (_, save) => {
  const { ok, updated, notes, spec } = await update(save(before(MARKED)));
  expect(spec().toString("latin1")).toBe(save(after(MARKED)).toString("latin1"));
  expect({ ok, updated, notes }).toEqual({ ok: true, updated: 6, notes: [] });
});

test("Python notation gets Python values, and a second update changes nothing", async () => {
  const marked = tabWith(
    `- |
  >>> pairs(1)
  «{(1, "it's")}»
  >>> table()
  «{'a': True, 'b': None}»
  >>> say('hi')
  «hi»
  >>> fail('no')
  «Traceback (most recent call last):
  RangeError: no»`,
    "notation: python\n",
  );
  const { ok, spec, folder } = await update(before(marked));
  expect([ok, String(spec())]).toEqual([true, after(marked)]);
  expect((await verifyIn(folder, "--update")).updated).toBe(0);
});

test("a program gets its output and exit code", async () => {
  const marked = tabWith(`- args: [a]\n  stdout: «'?'→"a \\n"»\n  stderr: "«?\\n»"\n  exit: «"?"→3» # why`);
  const program = 'console.log(process.argv[2], ""); process.stderr.write("?"); process.exitCode = 3;';
  const { ok, spec } = await update(before(marked), program);
  expect([ok, String(spec())]).toEqual([true, after(marked)]);
});

test("what cannot be written stays, with a note on its new line", async () => {
  const marked = tabWith(`- |
  > say("a")
  «| a
  undefined»
  > new Point()
  ?
  > say("space ")
  ?
- { transcript: &read "> read()\\n?", files: { in.txt: a } }
- { transcript: *read, files: { in.txt: b } }`);
  const { ok, spec, notes } = await update(before(marked));
  expect([ok, String(spec())]).toEqual([true, after(marked)]);
  expect(listed(notes)).toEqual([
    "spec.yaml:9 this `?` stays: the notation cannot write its result",
    "spec.yaml:11 this `?` stays: the notation cannot write its result",
    expect.stringMatching(/^spec.yaml:12 .* would not mean the same/),
  ]);
});

test.each([
  ["varies", "export const same = (_: number) => crypto.randomUUID();"],
  ["is not written yet", 'export function same(_: number) { throw new Error("to do"); }'],
])("nothing is written from a reference that %s", async (_, solution) => {
  const text = tabWith("- |\n  > same(1)\n  ?\n  > same(2)\n  2");
  const { ok, spec } = await update(text, solution);
  expect([ok, String(spec())]).toEqual([false, text]);
});
