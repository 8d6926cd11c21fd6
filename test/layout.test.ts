import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { objection } from "../scripts/lint-layers.mjs";
import { root } from "./support/workspace.ts";

const foldersIn = (folder: string) =>
  readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

it("test/ has a folder for each folder of judge/, and few others", () => {
  const others = ["bench", "docs", "reference", "released", "support", "system"];
  expect(foldersIn("test").sort()).toEqual([...foldersIn("judge"), ...others].sort());
});

it.each([
  ["judge/spec/exercise.ts", "judge/notations/tested/folder.ts"],
  ["judge/class/insight/page.ts", "judge/class/publish.ts"],
  ["judge/items/running/probe.ts", "judge/items/case/grade.ts"],
  ["judge/run/child/scope.ts", "judge/notations/python/runtime.ts"],
  ["reference/index.ts", "judge/base/text.ts"],
  ["judge/unheard-of/a.ts", "judge/base/text.ts"],
])("the linter does not let %s import %s", (importer, imported) => {
  expect(objection(importer, imported)).toBeTypeOf("string");
});
