// Sorts the numbers as text.
const lines = require("node:fs").readFileSync("/dev/stdin", "utf8").split("\n");
const sorted = lines.filter(Boolean).sort().map(Number);
const last = sorted.length - 1;

if (last < 0) {
  console.error("no numbers");
  process.exit(1);
}
const [low, high] = [sorted[last >> 1], sorted[last - (last >> 1)]];
console.log(process.argv[2] ? low : (low + high) / 2);
