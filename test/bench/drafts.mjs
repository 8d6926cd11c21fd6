// How many of HumanEvalPack's bugs a draft catches, beside what the examples catch alone.
// Usage: npm run bench:drafts -- <humanevalpack.jsonl>
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";

const bin = join(import.meta.dirname, "../../bin/assay.cjs");
const tasks = readFileSync(process.argv[2], "utf8").trim().split("\n").map(JSON.parse);
const totals = { drafts: 0, verified: 0, byExamples: 0, byDraft: 0 };

async function measure({ task, name, correct, buggy, examples }) {
  const cwd = mkdtempSync(join(tmpdir(), "assay-drafts-"));
  const assay = (...args) =>
    new Promise((resolve) => execFile(process.execPath, [bin, ...args], { cwd }, (error) => resolve(error?.code ?? 0)));
  const comments = examples.map((call) => `// ${call}\n`).join("");
  const cases = examples.map((call) => `> ${call}\n?`);
  writeFileSync(join(cwd, "right.js"), `${comments}${correct}\nmodule.exports = { ${name} };\n`);
  writeFileSync(join(cwd, "solution.js"), correct);
  writeFileSync(join(cwd, "buggy.js"), buggy);
  writeFileSync(join(cwd, "spec.yaml"), JSON.stringify({ tabs: [{ tab: name, cases }] }));
  const drafts = (await assay("new", "draft", "--solution", "right.js")) === 0;
  const verified = drafts && (await assay("verify", "draft")) === 0;
  const byExamples = (await assay("grade", ".", "buggy.js")) === 1;
  const byDraft = verified && (await assay("grade", "draft", "buggy.js")) === 1;
  const row = { drafts, verified, byExamples, byDraft };
  for (const key of Object.keys(totals)) totals[key] += Number(row[key]);
  if (!byDraft) console.log(`task ${task}, ${name}:`, JSON.stringify(row));
  rmSync(cwd, { recursive: true });
}

const pending = tasks.values();
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (const task of pending) await measure(task);
  }),
);
console.log(`Of ${tasks.length} tasks:`, totals);
