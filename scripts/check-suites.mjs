// Grades the solutions of test/notations/tested/solutions.mjs on a folder of TESTed suites, before and after `assay new --from`.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { SOLUTIONS } from "../test/notations/tested/solutions.mjs";

const bin = join(import.meta.dirname, "../bin/assay.cjs");
const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("usage: node scripts/check-suites.mjs <folder of suites>");
  process.exit(2);
}
const scratch = mkdtempSync(join(tmpdir(), "assay-suites-"));
const count = { passed: 0, failed: 0 };

function record(what, passed, detail) {
  count[passed ? "passed" : "failed"]++;
  if (!passed) console.log(`FAILED ${what}\n${detail.replace(/^/gm, "  ")}`);
}

function expectRun(what, args, code, message = /(?:)/) {
  const env = { ...process.env, ASSAY_CACHE: join(scratch, "cache") };
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args], { encoding: "utf8", env });
  record(what, status === code && message.test(stderr), `exit code ${status}, expected ${code}\n${stdout}${stderr}`);
}

function checkSuite(original, { right, wrong, slips = [], refused, data, extension = "js" }) {
  const { name, base } = parse(original);
  const home = join(scratch, name);
  mkdirSync(home);
  const save = (file, text) => (writeFileSync(join(home, file), text), join(home, file));
  const converted = join(home, "converted");
  if (refused) {
    expectRun(`${name}: grade refuses it`, ["grade", original, save("empty.js", "")], 2, refused);
    expectRun(`${name}: new refuses it`, ["new", converted, "--from", original], 2, refused);
    if (!data) return;
    copyFileSync(original, join(home, base));
    for (const [file, text] of Object.entries(data)) save(file, text);
  }
  const suite = refused ? join(home, base) : original;
  const wrongOnes = wrong ? [wrong] : slips.map(([piece, slip]) => right.replace(piece, () => slip));
  const submissions = [
    ...(right ? [[save(`right.${extension}`, right), 0]] : []),
    ...wrongOnes.map((text, index) => [save(`wrong${index + 1}.${extension}`, text), 1, slips[index]?.[2]]),
  ];
  expectRun(`${name}: converts`, ["new", converted, "--from", suite], 0);
  for (const [stage, exercise] of Object.entries({ before: suite, after: converted })) {
    for (const [file, code, passesSpec] of submissions)
      expectRun(
        `${name}: ${parse(file).base} ${stage} conversion`,
        ["grade", exercise, file],
        passesSpec && stage === "after" ? 0 : code,
      );
  }
}

try {
  const files = readdirSync(folder).filter((file) => /\.ya?ml$/.test(file));
  if (files.length === 0) record(folder, false, "this folder holds no suite");
  for (const file of files.sort()) {
    const solutions = SOLUTIONS[parse(file).name];
    if (solutions) checkSuite(join(folder, file), solutions);
    else record(file, false, "test/notations/tested/solutions.mjs has no solutions for this suite");
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
console.log(`${count.passed} passed, ${count.failed} failed`);
process.exitCode = count.failed > 0 ? 1 : 0;
