const { readFileSync, writeFileSync } = require("node:fs");

function sum(numbers) {
  if (numbers.length === 0) throw new RangeError("empty");
  return numbers.reduce((a, b) => a + b);
}

function tally(words) {
  console.log(words.length);
  return new Map(words.map((word) => [word, new Set([word.length / 3])]));
}

async function double(from, to) {
  writeFileSync(to, `${2 * readFileSync(from, "utf8")}\n`);
}

if (require.main === module) console.log(sum(readFileSync(0, "utf8").split(" ").map(Number)), process.argv[2]);

module.exports = { sum, tally, double };
