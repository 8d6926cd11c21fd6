import { readFileSync } from "node:fs";

const numbers = (readFileSync(0, "utf8").match(/\S+/g) ?? []).map(Number).sort((a, b) => a - b);

if (numbers.length === 0) {
  console.error("no numbers");
  process.exit(1);
}

const low = numbers[Math.ceil(numbers.length / 2) - 1]!;
const high = numbers[Math.floor(numbers.length / 2)]!;
console.log(process.argv.includes("--low") ? low : (low + high) / 2);
