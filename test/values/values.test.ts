import * as fc from "fast-check";
import { expect, it } from "vitest";
import { decode } from "../../judge/values/decode.ts";
import { encode } from "../../judge/values/encode.ts";
import { show, toSource } from "../../judge/values/print.ts";
import { isValue } from "../../judge/values/validate.ts";
import { contains, isCut } from "../../judge/values/value.ts";
import { cyclic, data, SEEDED } from "../support/values.ts";

const evaluate = (source: string) => new Function(`return (${source})`)();

it("survives the channel and decoding unchanged", () => {
  fc.assert(
    fc.property(fc.oneof(data, cyclic), (value) => {
      const received = JSON.parse(JSON.stringify(encode(value)));
      expect(isValue(received)).toBe(true);
      expect(encode(decode(received))).toEqual(encode(value));
      expect(decode(received)).toEqual(value);
    }),
    SEEDED,
  );
});

it("prints source that evaluates to the same value", () => {
  fc.assert(
    fc.property(data, (value) => {
      expect(encode(evaluate(toSource(encode(value))))).toEqual(encode(value));
    }),
    SEEDED,
  );
});

it("shows plain data as an expression too, however it is wrapped", () => {
  const plain = data
    .map(encode)
    .filter((value) => !contains(value, (part) => part?.t === "hole" || part?.name === "Point"));
  fc.assert(
    fc.property(plain, (value) => {
      expect(encode(evaluate(show(value, Infinity)))).toEqual(value);
    }),
    SEEDED,
  );
});

it("cuts what is too large or too deep, and stays valid", () => {
  const deep = Array.from({ length: 5000 }).reduce((inner) => ({ inner }), {});
  for (const value of [deep, new Set(Array.from({ length: 3e5 }, (_, n) => [n])), new Map([["a", "x".repeat(2e7)]])]) {
    const encoded = JSON.parse(JSON.stringify(encode(value)));
    expect([isValue(encoded), isCut(encoded)]).toEqual([true, true]);
    expect(show(encoded).length).toBeLessThan(20_000);
  }
});
