import * as fc from "fast-check";
import { expect, it } from "vitest";
import { judgeStep } from "../../judge/compare/step.ts";
import { SourceMaps } from "../../judge/compile/source-maps.ts";
import { explainStep } from "../../judge/explain/step.ts";
import { Exchange } from "../../judge/run/exchange.ts";
import { Pauses } from "../../judge/run/pauses.ts";
import { lineOf, ONLY_RETURNED, requestIn } from "../../judge/run/protocol.ts";
import { ReplyReader } from "../../judge/run/replies.ts";
import { toData } from "../../judge/values/data.ts";
import { decode } from "../../judge/values/decode.ts";
import { encode } from "../../judge/values/encode.ts";
import { show } from "../../judge/values/print.ts";
import { isValue } from "../../judge/values/validate.ts";
import { cyclic, data, SEEDED } from "../support/values.ts";

const TOKEN = "token-1234";
const limits = { timeMs: 1000, memoryBytes: 2 ** 28, outputBytes: 1000 };
const options = { limits, tolerance: 1e-9, anyOrder: false, pure: true };
const sourceMaps = new SourceMaps();
sourceMaps.add("a.ts", JSON.stringify({ version: 3, sources: ["a.ts"], names: [], mappings: "AAAA" }));
const setting = { language: "en", sources: { "a.ts": "x" }, sourceMaps, totalMs: 1000, nearMisses: [], wanted: [] };

const TAGS = [
  "undefined",
  "hole",
  "number",
  "bigint",
  "date",
  "regexp",
  "error",
  "set",
  "typed",
  "map",
  "dict",
  "object",
  "cycle",
  "cut",
];
const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(...TAGS, -1, 0, 2 ** 53, "__proto__", "/(/", "Buffer", { t: "cycle", up: 1 }, { t: "cut" }),
);

/** Valid JSON with up to two parts, chosen by number, replaced by junk. */
function damaged(valid: fc.Arbitrary<unknown>) {
  return fc.tuple(valid, fc.array(fc.tuple(fc.nat(), junk), { maxLength: 2 })).map(([original, edits]) => {
    const holder = { value: JSON.parse(JSON.stringify(original)) };
    for (const [choice, replacement] of edits) {
      const slots = [[holder, "value"]];
      for (const [parent, key] of slots) {
        if (typeof parent[key] === "object")
          for (const inner of Object.keys(parent[key] ?? {})) slots.push([parent[key], inner]);
      }
      const [parent, key] = slots[choice % slots.length];
      Object.defineProperty(parent, key, { value: structuredClone(replacement), enumerable: true, writable: true });
    }
    return holder.value;
  });
}

const value = fc.oneof(data, cyclic).map(encode);
const frame = fc.record({
  name: fc.string(),
  file: fc.constantFrom("a.ts", "__proto__"),
  line: fc.nat(),
  column: fc.nat(),
});
const ending = fc.oneof(
  value.map((encoded) => ({ kind: "returned", value: encoded })),
  fc.record({
    kind: fc.constant("threw"),
    error: fc.record({ name: fc.string(), message: fc.string(), frames: fc.array(frame, { maxLength: 2 }) }),
  }),
  fc.constantFrom(
    { kind: "exited", code: 1 },
    { kind: "missing", name: "f", known: ["g"] },
    { kind: "stopped", cause: "never" },
  ),
);
const step = fc.record({
  reply: fc.constant("step"),
  ending,
  stdout: fc.string(),
  stderr: fc.constant(""),
  files: fc.constant({ out: "x" }),
  changed: fc.array(fc.record({ index: fc.nat(3), before: value, after: value }), { maxLength: 1 }),
});
const loaded = { reply: "step", ending: { kind: "returned", value: null }, stdout: "", stderr: "" };
const reply = fc.oneof(
  step,
  fc.constantFrom(
    loaded,
    loaded,
    { reply: "end", clean: true },
    { reply: "ready" },
    { reply: "output", stdout: "x", stderr: "" },
  ),
);
const line = fc.oneof(
  { weight: 6, arbitrary: damaged(reply).map((json) => Buffer.from(`\n${TOKEN}${JSON.stringify(json)}\n`)) },
  damaged(value).map((json) => Buffer.from(`\n${TOKEN}${ONLY_RETURNED}${JSON.stringify(json)}\n`)),
  fc.uint8Array().map(Buffer.from),
  fc.string().map((text) => Buffer.from(TOKEN + text)),
);

it("decodes and prints whatever passes validation", () => {
  let valid = 0;
  fc.assert(
    fc.property(damaged(value), (json) => {
      if (!isValue(json)) return;
      valid++;
      decode(json);
      expect(show(json)).toBeTypeOf("string");
    }),
    { ...SEEDED, numRuns: 3000 },
  );
  expect(valid).toSatisfy((count) => count > 1000 && count < 3000);
});

it("judges and explains any stream of replies, cut anywhere, and always comes to an end", async () => {
  const statuses = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { maxLength: 8 }),
      fc.integer({ min: 1, max: 300 }),
      value,
      async (lines, chunkSize, expectedValue) => {
        const job = { limits, loadMs: 1000, calls: [{}, {}] };
        const child = {
          listener: undefined,
          send() {},
          kill() {
            this.listener = undefined;
          },
        };
        const standard = {
          expected: { value: expectedValue, stdout: "x", files: { out: "y" } },
          options,
          isProgram: false,
        };
        const listener = ({ outcome, job: index, step = 0 }) => {
          expect(index < 2 && step < 2).toBe(true);
          statuses.add(
            explainStep({ call: "f()", standard, outcome, verdict: judgeStep(standard, outcome) }, setting).status,
          );
        };
        const exchange = new Exchange(child, [job, job], { listener, pauses: new Pauses(), affords: () => true });
        const reader = new ReplyReader(TOKEN);
        const bytes = Buffer.concat(lines);
        for (let start = 0; start < bytes.length; start += chunkSize) {
          for (const read of reader.read(bytes.subarray(start, start + chunkSize))) {
            if (typeof read === "string") child.listener?.lost("crash");
            else child.listener?.reply(read);
          }
        }
        child.listener?.lost("crash");
        expect((await exchange.done).finished).toBeGreaterThan(0);
      },
    ),
    { ...SEEDED, numRuns: 1500 },
  );
  expect([...statuses]).toEqual(expect.arrayContaining(["wrong", "runtime error", "time limit exceeded"]));
});

it("sends each call its own data, or else its source, whatever they hold", () => {
  const text = fc.string({ unit: fc.constantFrom("\t", "\n", "\\", '"', "é", "\ud800", "a") });
  const call = fc.tuple(text, fc.boolean()).map(([given, isData]) => ({
    given: { given },
    data: isData ? toData({ given }) : undefined,
  }));
  fc.assert(
    fc.property(text, fc.array(call), (stdin, calls) => {
      const [sent, ...rest] = lineOf({ stdin, calls }).toString().split("\n");
      expect(rest).toEqual([""]);
      expect(requestIn(sent)).toEqual({ stdin, calls: calls.map(({ given, data }) => (data ? { data } : { given })) });
    }),
    SEEDED,
  );
});

it.each([
  [
    "nesting",
    `${TOKEN}{"reply":"step","stdout":"","stderr":"","ending":{"kind":"returned","value":${"[".repeat(1e5)}${"]".repeat(1e5)}}}\n`,
    "malformed",
  ],
  ["width", `${TOKEN}{"reply":"ready","padding":[${"[],".repeat(3e6)}0]}\n`, "malformed"],
  ["nesting in a bare value", `${TOKEN}${ONLY_RETURNED}${"[".repeat(1e5)}${"]".repeat(1e5)}\n`, "malformed"],
  ["noise", "x".repeat(2e6), "flood"],
])("refuses endless %s", (_, text, verdict) => {
  expect([...new ReplyReader(TOKEN).read(Buffer.from(text))]).toEqual([verdict]);
});
