import { expect, test } from "vitest";
import { assay, gradePath, setUp } from "../support/command.ts";
import { codeBlocks } from "../support/docs.ts";

const blocks = codeBlocks("docs/recipes.md");

/** For each recipe, a change to its solution that it is there to catch. */
const BUGS: Record<string, [string, string, string]> = {
  "A class": ["slice(-this.size)", "slice(0, this.size)", "wrong"],
  "A callback": ["??= [action(value)]", "= [action(value), ...(results ?? [])].reverse()", "wrong"],
  "A fake fetch": ["response.ok", "response", "wrong"],
  Timers: ["ms))]", "ms / 2))]", "wrong"],
  Iterators: ["of numbers", "of [...numbers]", "memory limit exceeded|time limit exceeded"],
  Randomness: ["1 + Math.floor", "Math.round", "wrong"],
  "Several right answers": ["divisor = 2", "divisor = 1", "wrong"],
  Efficiency: [
    "new Set(numbers).size < numbers.length",
    "numbers.some((n, at) => numbers.indexOf(n) < at)",
    "time limit exceeded",
  ],
};

test.each([...new Set(blocks.map(({ heading }) => heading))])("%s verifies, and catches its bug", async (recipe) => {
  const [spec, solution, setup] = blocks.filter(({ heading }) => heading === recipe).map(({ code }) => code);
  const [right, wrong, status] = BUGS[recipe];
  const { exercise, submission } = setUp(
    { "spec.yaml": `reveal: call\n${spec}`, "solution.ts": solution, ...(setup && { "setup.ts": setup }) },
    { "code.ts": solution.replace(right, wrong) },
  );
  expect((await assay(["verify", exercise])).stdout).toMatch(/^✓.*\nNo problems in 1 exercise\.\n$/);
  expect((await gradePath(exercise, submission)).status).toMatch(new RegExp(`^(${status})$`));
});
