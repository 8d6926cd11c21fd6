// Scores the first place that a report blames, on sets of programs with a known bug. See docs/causes.md.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { grade } from "../../dist/index.js";

const [folder, ...flags] = process.argv.slice(2);
if (!folder)
  throw new Error("usage: npm run bench:causes -- <folder with humanevalpack.jsonl and beginner/> [--verbose]");
const lines = (file) => readFileSync(join(folder, file), "utf8").trim().split("\n");
const scratch = mkdtempSync(join(tmpdir(), "assay-causes-"));

/** Each call is a case that asks the right function for its answer. */
const inserted = lines("humanevalpack.jsonl").map((row) => {
  const { task, correct, buggy, calls, lines: faulty } = JSON.parse(row);
  const exercise = join(scratch, `task-${task}`);
  mkdirSync(exercise);
  const cases = calls.map((call) => `> ${call}\n?`);
  writeFileSync(join(exercise, "spec.yaml"), JSON.stringify({ tabs: [{ tab: "calls", cases }] }));
  writeFileSync(join(exercise, "solution.js"), correct);
  writeFileSync(`${exercise}.js`, buggy);
  return { name: `task ${task}`, exercise, submission: `${exercise}.js`, faulty, known: "" };
});

const beginners = lines("beginner/index.tsv")
  .slice(1)
  .map((row) => {
    const [exercise, file, line, known] = row.split("\t");
    const submission = join(folder, "beginner", exercise, file);
    return { name: file, exercise: join("exercises", exercise), submission, faulty: [Number(line)], known };
  });

try {
  for (const [title, bugs] of Object.entries({ HumanEvalPack: inserted, "Beginners' mistakes": beginners })) {
    const tally = { right: 0, marked: 0 };
    for (const { name, exercise, submission, faulty, known } of bugs) {
      const report = await grade(exercise, submission, { audience: "staff" });
      const blamed = report.annotations.find(({ type }) => type === "error");
      const isRight = blamed !== undefined && faulty.includes(blamed.row + 1);
      tally.marked += Number(blamed !== undefined);
      tally.right += Number(isRight);
      const found = blamed ? `line ${blamed.row + 1}: ${blamed.text}` : report.status;
      if (flags.includes("--verbose"))
        console.log(`${isRight ? "✓" : blamed ? "✗" : "·"} ${name} (${faulty} ${known}) ${found}`);
    }
    const percent = (count, of) => `${count} of ${of} (${Math.round((100 * count) / of)}%)`;
    console.log(
      `${title}: right line ${percent(tally.right, bugs.length)}, marks right ${percent(tally.right, tally.marked)}`,
    );
  }
} finally {
  rmSync(scratch, { recursive: true });
}
