const readline = require("node:readline");

const numbers = [];
readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => numbers.push(parseInt(line)))
  .on("close", () => {
    numbers.sort((a, b) => a - b);
    while (numbers.length > 2) {
      numbers.shift();
      numbers.pop();
    }
    if (numbers.length > 0) {
      console.log(process.argv[2] === "--low" ? numbers[0] : (numbers[0] + numbers.at(-1)) / 2);
    } else {
      process.stderr.write("no numbers\n");
      process.exitCode = 1;
    }
  });
