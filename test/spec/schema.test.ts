import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { parse as load } from "yaml";
import { expect, test } from "vitest";
import { root } from "../support/workspace.ts";
import { asCase, asProperty, inTab, messagesOf } from "./plan-of.ts";

const published = readFileSync(join(root, "schemas/spec.schema.json"), "utf8");
const validate = new Ajv().compile(JSON.parse(published));
const CASES = 'cases: ["> f()"]';

test("the published schema is what `node scripts/schemas.mjs` writes", () => {
  expect(published).toBe(execFileSync(process.execPath, [join(root, "scripts/schemas.mjs"), "--print"]).toString());
});

test("every key has a description for editors", () => {
  const keys: [string, { description?: string }][] = [];
  JSON.parse(
    published,
    (name, value) => (name === "properties" && !value.type && keys.push(...Object.entries<{}>(value)), value),
  );
  expect(keys.length).toBeGreaterThan(50);
  expect(keys.filter(([, { description }]) => !description)).toEqual([]);
});

test.each<[boolean, string]>([
  [true, `format: 1\ntitle: { en: A, nl: B }\ntypes: off\nlimits: { total: 1min, memory: 1GB }\n${inTab(CASES)}`],
  [true, inTab(`points: 0.5\nscoring: proportional\nhidden: true\ntolerance: 1e-6\nhint: 42\n${CASES}`)],
  [true, asCase('{ stdin: 3, args: [1, true], stdout: 4.50, stderr: "?", exit: "?", writes: { out/a..b: null } }')],
  [true, asProperty("given: { 'a, b': pair }\ncall: f(a)\nexpect: [a, b]\nruns: 5\nwrites: [.log]")],
  [false, `format: 2\n${inTab(CASES)}`],
  [false, "title: A"],
  [false, `tabs: [{ ${CASES} }]`],
  [false, `types: strict\n${inTab(CASES)}`],
  [false, inTab(`point: 1\n${CASES}`)],
  [false, inTab(`points: -1\n${CASES}`)],
  [false, inTab(`points: "1"\n${CASES}`)],
  [false, inTab(`hidden: yes\n${CASES}`)],
  [false, inTab(`limits: { total: 1s }\n${CASES}`)],
  [false, inTab(`limits: { memory: 256 }\n${CASES}`)],
  [false, asCase("exit: 1.5")],
  [false, asCase("stdout: [1]")],
  [false, asCase("{ exit: 0, args: a }")],
  [false, asCase("{ exit: 0, files: { ../a: b } }")],
  [false, asProperty("{ call: f(1), runs: 0 }")],
  [false, asProperty("{ call: f(1), writes: [/a] }")],
])("the judge and the schema agree that validity is %s for %j", async (valid, spec) => {
  expect({ schema: validate(load(spec)), judge: (await messagesOf(spec)).length === 0 }).toEqual({
    schema: valid,
    judge: valid,
  });
});
