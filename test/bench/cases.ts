import { mkdirSync, symlinkSync, writeFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import * as reference from "../../exercises/counterfeit-coin/solution.ts";
import { encode } from "../../judge/values/encode.ts";
import { toSource } from "../../judge/values/print.ts";

export const EXERCISE = join(process.cwd(), "exercises/counterfeit-coin");
const NAMES = Object.keys(reference);

/** Distinct calls that take turns over the six functions, each with the reference's result. */
function calls(count: number) {
  const plan = reference.labels(join(EXERCISE, "files/plan.txt"));
  const [patterns, coins] = [[...plan.keys()], [...plan.values()]];
  const evaluate = (call: string) =>
    new Function(...NAMES, `return ${call}`)(...Object.values({ ...reference, labels: () => plan }));
  return Array.from({ length: count }, (_, index) => {
    const round = Math.floor(index / 6);
    const [coin, pattern, heavy] = [coins[round % 12], patterns[round % 12], round % 5 < 2];
    const call = [
      `omgekeerd("${round.toString(3)}")`,
      `weegschaal(new Set(["A", "B", "C", "x${round}"]), ["E", "F", "G", "H"], "${coin}", ${heavy})`,
      `labels("plan.txt").get("${pattern}") + ${round}`,
      `weegplan(labels("plan.txt"))[${round} % 3]`,
      `weegpatroon(labels("plan.txt"), "${coin}", ${round} % 2 === 0)`,
      `vervalsing(labels("plan.txt"), "${heavy ? pattern : reference.omgekeerd(pattern)}").concat(${round})`,
    ][index % 6];
    return { call, expected: toSource(encode(evaluate(call))) };
  });
}

/** Writes the same cases as an exercise and as a vitest project, which imports `submission.ts`. */
export function writeCases(folder: string, count: number) {
  const all = calls(count);
  const [exercise, project] = [join(folder, `exercise-${count}`), join(folder, `vitest-${count}`)];
  cpSync(join(EXERCISE, "files"), join(exercise, "files"), { recursive: true });
  const tabs = [0, 1, 2, 3, 4, 5].map((tab) => {
    const cases = all
      .filter((_, index) => index % 6 === tab)
      .map(({ call, expected }) => `      - |\n        > ${call}\n        ${expected}\n`);
    return `  - tab: part ${tab + 1}\n    cases:\n${cases.join("")}`;
  });
  writeFileSync(join(exercise, "spec.yaml"), `tabs:\n${tabs.join("")}`);

  mkdirSync(project);
  cpSync(join(EXERCISE, "files"), project, { recursive: true });
  symlinkSync(join(process.cwd(), "node_modules"), join(project, "node_modules"));
  const tests = all.map(
    ({ call, expected }, index) => `test("${index}", () => expect(${call}).toEqual(${expected}));\n`,
  );
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(
    join(project, "cases.test.ts"),
    `import { expect, test } from "vitest";\nimport { ${NAMES} } from "./submission.ts";\n${tests.join("")}`,
  );
  return { exercise, project };
}
