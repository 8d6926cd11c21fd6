import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadPlan } from "../../judge/grade/load.ts";
import { readExercise } from "../../judge/spec/exercise.ts";
import { workspace } from "../support/workspace.ts";

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

test("reads the spec, and the modules with all that they import", () => {
  const course = workspace({
    "sum/spec.yml": utf16("tabs: []\r\n"),
    "sum/solution.ts": 'import "./lib/a.js";\nimport "./missing";',
    "sum/lib/a.ts": 'import "../../shared";\nimport "../solution.ts";',
    "sum/unused.ts": "",
    "sum/support.js": "export {};",
    "shared/index.ts": "",
  });
  const exercise = readExercise(join(course, "sum"));
  expect(exercise).toMatchObject({ name: "sum", spec: "tabs: []\n", files: {}, support: { entry: "support.js" } });
  expect(Object.keys(exercise.reference!.files)).toEqual(["solution.ts", "lib/a.ts", "../shared/index.ts"]);
  expect(readExercise(join(course, "sum/spec.yml"))).toEqual(exercise);
  expect(JSON.parse(JSON.stringify(exercise))).toStrictEqual(exercise);
});

test("text files read the same however they were saved, and binary files keep their bytes", () => {
  const text = {
    plain: "é\n",
    bom: "\uFEFFé\r\n",
    "deep/wide": utf16("é\r\n"),
    "old.txt": Buffer.from("é\r\n", "latin1"),
  };
  const binary = {
    "a.png": [0x89, 0x50, 13, 10],
    "b.dat": [1, 13, 10],
    "c.dat": [65, 0, 13, 0],
    "d.bin": [65, 13, 10],
  };
  const all = [...Object.entries(text), ...Object.entries(binary), [".DS_Store", ""]];
  const files = Object.fromEntries(all.map(([name, content]) => [`files/${name}`, Buffer.from(content)]));
  expect(readExercise(workspace({ "spec.yaml": "", ...files })).files).toEqual({
    ...Object.fromEntries(Object.keys(text).map((name) => [name, "é\n"])),
    ...Object.fromEntries(
      Object.entries(binary).map(([name, bytes]) => [name, { base64: Buffer.from(bytes).toString("base64") }]),
    ),
  });
});

test.each<[Record<string, string>, string, RegExp]>([
  [{}, "nowhere", /nowhere: no such file or folder/],
  [{}, ".", /has no spec\.yaml\n.*assay new/],
  [{ "spec.yaml.txt": "" }, ".", /Rename spec\.yaml\.txt/],
  [{ "sum/spec.yaml": "" }, ".", /a course, not an exercise\n.*sum/],
  [{ "spec.yaml": "", "spec.yml": "" }, ".", /both spec\.yaml and spec\.yml/],
  [{ "answer.ts": "" }, "answer.ts", /not an exercise\n.*before the submission/],
])("names what is wrong with %j at %s", async (files, path, message) => {
  await expect(loadPlan(join(workspace(files), path))).rejects.toThrow(message);
});

test.each([
  ["spec.yaml", 32],
  ["solution.ts", 16],
  ["files/big.txt", 16],
])("refuses a %s of more than %i MB", (file, megabytes) => {
  const folder = workspace({ "spec.yaml": "", [file]: "" });
  truncateSync(join(folder, file), megabytes * 2 ** 20 + 1);
  expect(() => readExercise(folder)).toThrow(`limit of ${megabytes} MB`);
});
