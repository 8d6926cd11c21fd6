import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { gradePath, setUp } from "../support/command.ts";
import { specOf } from "../support/specs.ts";
import { workspace, writeFiles } from "../support/workspace.ts";

const LAW = specOf({ t: { properties: [{ call: "limit()", expect: "LIMIT", runs: 1 }] } });
const ONE = { "a.js": "const limit = () => 1" };

it("does not keep answers that a helper of the support code read from the disk", async () => {
  const data = workspace({ limit: "1" });
  const helper = `import { readFileSync } from "node:fs"\nexport const LIMIT = Number(readFileSync(${JSON.stringify(join(data, "limit"))}))`;
  const { exercise, submission } = setUp(
    { "spec.yaml": LAW, "support.ts": 'export * from "./helper.ts"', "helper.ts": helper },
    ONE,
  );
  const options = { env: { ASSAY_CACHE: workspace() } };
  expect((await gradePath(exercise, submission, [], options)).status).toBe("correct");
  writeFiles(data, { limit: "2" });
  expect((await gradePath(exercise, submission, [], options)).status).toBe("wrong");
});

const ASKING = specOf({ t: ["> limit()\n?"] });

it.each<[string, Record<string, string>, string[]]>([
  [
    "a comment and a string",
    { "spec.yaml": LAW, "support.ts": '// Date.now()\nexport const LIMIT = 1, NOTE = "fs"' },
    ["answers", "plan"],
  ],
  [
    "a module that is imported and not used",
    {
      "spec.yaml": LAW,
      "support.ts": 'import { readFileSync } from "fs"\nexport const LIMIT = 1, read = () => readFileSync("a")',
    },
    ["answers", "plan"],
  ],
  ["a date as a type", { "spec.yaml": ASKING, "solution.ts": "const limit = (day?: Date) => 1" }, ["answers", "plan"]],
  [
    "the clock in the reference",
    { "spec.yaml": ASKING, "solution.ts": "const { now } = Date, limit = () => Math.sign(now())" },
    ["plan"],
  ],
  ["the clock in a law", { "spec.yaml": LAW.replace("LIMIT", "Math.sign(Date.now())") }, ["plan"]],
  ["the clock in an expected value", { "spec.yaml": specOf({ t: ["> limit()\nMath.sign(Date.now())"] }) }, []],
])("with %s", async (_, files, kept) => {
  const [cache, { exercise, submission }] = [workspace(), setUp(files, ONE)];
  expect((await gradePath(exercise, submission, [], { env: { ASSAY_CACHE: cache } })).status).toBe("correct");
  expect(
    readdirSync(cache)
      .map((name) => name.split("-")[0])
      .filter((kind) => kind !== "code")
      .sort(),
  ).toEqual(kept);
});
