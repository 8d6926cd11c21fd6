const { readFileSync } = require("node:fs");

const omgekeerd = (pattern) => pattern.replaceAll("1", "x").replaceAll("2", "1").replaceAll("x", "2");

const weegschaal = (left, right, fake, heavier = false) =>
  [new Set(heavier ? left : right), new Set(heavier ? right : left)].findIndex((pan) => pan.has(fake)) + 1;

const labels = (path) =>
  new Map(Array.from(readFileSync(path, "utf8").matchAll(/^(.+),(\d+)$/gm), (match) => [match[2], match[1]]));

const weegplan = (plan) => {
  const patterns = [...plan.keys()];
  return [...patterns[0]].map((_, i) =>
    ["1", "2"].map((side) => new Set(patterns.filter((key) => key[i] === side).map((key) => plan.get(key)))),
  );
};

const weegpatroon = (plan, fake, heavier = false) =>
  weegplan(plan).reduce((pattern, pans) => pattern + weegschaal(...pans, fake, heavier), "");

const vervalsing = (plan, pattern) => [plan.get(pattern) ?? plan.get(omgekeerd(pattern)), plan.has(pattern)];

module.exports = { omgekeerd, weegschaal, labels, weegplan, weegpatroon, vervalsing };
