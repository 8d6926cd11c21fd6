import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { assay } from "../support/command.ts";
import { root, workspace } from "../support/workspace.ts";

/** Every file below a folder as text, without what installing adds. */
export function treeOf(folder: string, path = ""): Record<string, string> {
  const entries = readdirSync(join(folder, path), { withFileTypes: true }).filter(
    ({ name }) => name !== "node_modules" && name !== "package-lock.json",
  );
  return Object.assign(
    {},
    ...entries.map((entry) =>
      entry.isDirectory()
        ? treeOf(folder, `${path}${entry.name}/`)
        : { [path + entry.name]: readFileSync(join(folder, path, entry.name), "utf8") },
    ),
  );
}

/** Writes a course with the one exercise `sum`, and its template. */
export async function templateOf(exercise: Record<string, string>, flags = ["--judge", root]) {
  const folder = workspace(
    Object.fromEntries(Object.entries(exercise).map(([name, text]) => [`course/sum/${name}`, text])),
  );
  const again = () => assay(["template", "course", "out", ...flags], { cwd: folder });
  const { code, stderr } = await again();
  expect(code, stderr).toBe(0);
  const out = join(folder, "out");
  return { folder, out, again, stderr, files: treeOf(out) };
}

export const SUM = {
  "spec.yaml": 'tabs:\n  - tab: sum\n    cases: ["> sum(1, 2)\\n3"]\n',
  "solution.ts": "export const sum = (a: number, b: number): number => a + b;\n",
};

const { loadTests } = await import(join(root, "dist/template.mjs"));

/** The outcome of each test that vitest would show: "passed", "skipped" or the feedback. */
export async function outcomes(out: string, name = "sum"): Promise<Record<string, string>> {
  const tests = loadTests(join(out, `tests/${name}.test.js`)).flatMap((tab) => tab.tests);
  const outcomeOf = ({ run }) =>
    run?.().then(
      () => "passed",
      ({ message }) => message,
    ) ?? "skipped";
  return Object.fromEntries(await Promise.all(tests.map(async (each) => [each.name, await outcomeOf(each)])));
}
