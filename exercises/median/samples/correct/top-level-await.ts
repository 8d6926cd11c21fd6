import { text } from "node:stream/consumers";

const input = await text(process.stdin);
const sorted = Float64Array.from(input.split("\n").filter(Boolean), Number).sort();
const middle = sorted.subarray((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);

if (sorted.length === 0) {
  console.error("no numbers");
  process.exitCode = 1;
} else if (process.argv.slice(2).includes("--low")) {
  console.log(`${middle[0]}`);
} else {
  console.log(`${middle.reduce((sum, value) => sum + value) / middle.length}`);
}
