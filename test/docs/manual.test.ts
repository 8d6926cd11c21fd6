import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { assay, grade, stepsOf } from "../support/command.ts";
import { codeBlocks } from "../support/docs.ts";
import { root, workspace } from "../support/workspace.ts";

/** Runs a page's `assay grade` commands, and expects the output that it shows under them. `…` stands for lines left out. */
async function followCommands(page: string, cwd: string) {
  const blocks = codeBlocks(page);
  const commands = blocks.filter(({ code }) => code.includes("npx assay grade "));
  expect(commands.length).toBeGreaterThan(0);
  for (const block of commands) {
    const { stdout } = await assay(block.code.split("npx assay ")[1].trim().split(" "), { cwd });
    for (const part of blocks[blocks.indexOf(block) + 1].code.split("…\n")) expect(stdout).toContain(part);
  }
}

it("the README shows real output", () => followCommands("README.md", root));

it("the README's spec catches a bug that its case misses", async () => {
  const spec = codeBlocks("README.md").find(({ language }) => language === "yaml").code;
  const reference = "export const largest = (numbers: number[]) => Math.max(...numbers)";
  const report = await grade(
    { "spec.yaml": spec, "solution.ts": reference },
    { "code.js": "const largest = (numbers) => Math.max(0, ...numbers)" },
  );
  expect(stepsOf(report).map((step) => [step.description.description, step.status])).toEqual([
    ["largest([3, 9, 4])", "correct"],
    ["largest([-1])", "wrong"],
  ]);
});

it("the students' page shows real output", async () => {
  const folder = workspace({ "coin.js": codeBlocks("docs/students.md")[0].code });
  symlinkSync(join(root, "exercises"), join(folder, "exercises"), "junction");
  await followCommands("docs/students.md", folder);
});

const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

it.each(pages)("the links of %s lead somewhere", (page) => {
  const text = readFileSync(join(root, page), "utf8");
  const broken = [...text.matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([\w-]+))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(root, dirname(page), file) : join(root, page);
    if (!existsSync(target) || !anchor) return !existsSync(target);
    const headings = readFileSync(target, "utf8").match(/(?<=^#+ ).*/gm) ?? [];
    return !headings.some(
      (heading) =>
        heading
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-") === anchor,
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it("the README lists every page", () => {
  const readme = readFileSync(join(root, "README.md"), "utf8");
  expect(pages.slice(1).filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});
