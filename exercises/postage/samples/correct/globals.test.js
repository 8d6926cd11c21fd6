const { postage } = require("./postage");

it("charges for each hundred grams that is begun", () => {
  expect([100, 101, 2000].map((grams) => postage(grams))).toEqual([150, 190, 910]);
  expect(postage(101, true)).toBe(2 * postage(101));
});

it("refuses a letter without weight", () => {
  expect(() => postage(0)).toThrow(RangeError);
});
