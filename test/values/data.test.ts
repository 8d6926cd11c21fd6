import { runInNewContext } from "node:vm";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { dataReader, toData } from "../../judge/values/data.ts";
import { encode } from "../../judge/values/encode.ts";
import { data, SEEDED } from "../support/values.ts";

test("a value that can travel as data arrives whole, in the realm that reads it", () => {
  const realm = runInNewContext("globalThis");
  const read = dataReader(realm);
  const plain = fc.anything({
    withMap: true,
    withSet: true,
    values: [fc.integer(), fc.string(), fc.constant(null)],
    key: fc.constantFrom("a", "1", "__proto__"),
  });
  let sent = 0;
  fc.assert(
    fc.property(fc.oneof(data, plain), (value) => {
      const text = toData({ x: encode([value]) });
      if (text === undefined) return;
      sent++;
      const { x } = read(text);
      expect(encode(x)).toEqual(encode([value]));
      expect(x).toBeInstanceOf(realm.Array);
    }),
    { ...SEEDED, numRuns: 500 },
  );
  expect(sent).toBeGreaterThan(200);
});

test.each([[undefined], [-0], [NaN], [1n], [new Date(0)], [Array(1)]])("%o travels as source", (value) => {
  expect(toData({ x: encode(value) })).toBeUndefined();
});
