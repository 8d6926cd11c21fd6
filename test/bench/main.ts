// npm run bench [-- single kinds watch class similarity idle site]: medians of whole processes, each on a new submission.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { generateClass } from "../support/class.ts";
import { EXERCISE, writeCases } from "./cases.ts";
import { RING, TESTS, TYPES, writeKinds } from "./kinds.ts";
import { inStarts, launch, median, nodeStart, peakMemory, time, type Command } from "./measure.ts";
import { rush, submit, withSite } from "./site.ts";

const ROUNDS = 11;
const CLASS_ROUNDS = 3;
const RUSH = 300;
const IDLE_ROUNDS = 31;
const IDLE_MS = 1000;
const scratch = mkdtempSync(join(tmpdir(), "assay-bench-"));
const environment = { PATH: process.env.PATH, HOME: scratch, NO_COLOR: "1" };
let serial = 0;

function newSubmission(folder = scratch) {
  const path = join(folder, "submission.ts");
  writeFileSync(
    path,
    generateClass(1, { salt: `run ${++serial}` })[0].source.replace(/^function/gm, "export function"),
  );
  return path;
}

function assay(args: string[], cache: "warm" | "cold" = "warm"): Command {
  const ASSAY_CACHE = join(scratch, cache === "warm" ? "cache" : `cache-${++serial}`);
  return {
    args: [join(process.cwd(), "bin/assay.cjs"), ...args, "--isolation", "os"],
    env: { ...environment, ASSAY_CACHE },
  };
}

const grade = (exercise: string, cache?: "cold") => assay(["grade", exercise, newSubmission()], cache);

function wrong(source: string): Command {
  const path = join(scratch, "wrong.ts");
  writeFileSync(path, source);
  return { ...assay(["grade", EXERCISE, path]), exitCode: 1 };
}

function vitest(project: string): Command {
  newSubmission(project);
  return { args: [join(process.cwd(), "node_modules/vitest/vitest.mjs"), "run"], cwd: project, env: environment };
}

/** The first round only warms the caches. */
async function medians<Name extends string>(commands: Record<Name, () => Command>) {
  const times = Object.keys(commands).map((name) => [name, []]);
  for (let round = 0; round <= ROUNDS; round++) for (const [name, all] of times) all.push(await time(commands[name]()));
  return Object.fromEntries(times.map(([name, all]) => [name, median(all.slice(1))])) as Record<Name, number>;
}

const row = (work: string, figure: string, ratio = "") =>
  console.log(`${work.padEnd(44)} ${figure.padStart(12)}  ${ratio}`);
const ms = (milliseconds: number) => `${milliseconds.toFixed(0)} ms`;
const times = (a: number, b: number, what: string) => `${(a / b).toFixed(2)} × ${what}`;

async function memoryRow(work: string, command: Command) {
  const { pss, rss } = await peakMemory(command);
  row(`peak memory, ${work}`, `${pss.toFixed(0)} MB`, `${rss.toFixed(0)} MB if shared pages count in each process`);
}

async function single() {
  const [few, some, many] = [20, 300, 3000].map((count) => writeCases(scratch, count));
  const m = await medians({
    vitestFew: () => vitest(few.project),
    vitestSome: () => vitest(some.project),
    some: () => grade(some.exercise),
    someCold: () => grade(some.exercise, "cold"),
    full: () => grade(EXERCISE),
    fullCold: () => grade(EXERCISE, "cold"),
    oneBug: () => wrong(generateClass(1, { bugged: 1, salt: `run ${++serial}` })[0].source),
    sixBugs: () => wrong(`${readFileSync(`${EXERCISE}/samples/wrong/a-bug-in-each.ts`, "utf8")}// ${++serial}`),
    many: () => grade(many.exercise),
    manyCold: () => grade(many.exercise, "cold"),
  });
  row("node -e 0", ms(nodeStart()));
  row("vitest, 20 cases", ms(m.vitestFew));
  row("vitest, 300 cases", ms(m.vitestSome));
  row("300 cases, warm cache", ms(m.some), times(m.some, m.vitestSome, "vitest on 300"));
  row("300 cases, cold cache", ms(m.someCold), times(m.someCold, m.vitestSome, "vitest on 300"));
  row("counterfeit-coin, warm cache", ms(m.full), times(m.full, m.vitestFew, "vitest on 20"));
  row("counterfeit-coin, cold cache", ms(m.fullCold), times(m.fullCold, m.vitestFew, "vitest on 20"));
  row("counterfeit-coin with one bug", ms(m.oneBug), times(m.oneBug, m.vitestFew, "vitest on 20"));
  row("counterfeit-coin with six bugs", ms(m.sixBugs), times(m.sixBugs, m.vitestFew, "vitest on 20"));
  row("3,000 cases, warm cache", ms(m.many), times(m.many, m.some, "300 cases"));
  row("3,000 cases, cold cache", ms(m.manyCold), times(m.manyCold, m.someCold, "300 cases"));
  await memoryRow("counterfeit-coin, warm", grade(EXERCISE));
  await memoryRow("counterfeit-coin, cold", grade(EXERCISE, "cold"));
}

async function kinds() {
  const { project } = writeCases(join(scratch, "kinds"), 20);
  const exercises = writeKinds(join(scratch, "kinds"));
  const handIn = (exercise: string, name: string, source: string) => {
    writeFileSync(join(scratch, name), `${source}// ${++serial}`);
    return assay(["grade", exercise, join(scratch, name)]);
  };
  const m = await medians({
    vitest: () => vitest(project),
    ring: () => handIn(exercises.ring, "ring.ts", RING),
    types: () => handIn(exercises.types, "types.ts", TYPES),
    tests: () => handIn(exercises.tests, "own.test.ts", TESTS),
  });
  row("vitest, 20 cases", ms(m.vitest));
  row("100 sequences of 20 calls", ms(m.ring), times(m.ring, m.vitest, "vitest on 20"));
  row("20 type cases", ms(m.types), times(m.types, m.vitest, "vitest on 20"));
  row("10 tests against 10 bugs", ms(m.tests), times(m.tests, m.vitest, "vitest on 20"));
}

async function watch() {
  const folder = join(scratch, "watched");
  mkdirSync(folder);
  const child = launch(assay(["grade", EXERCISE, newSubmission(folder), "--watch"]));
  const report = async () => {
    let text = "";
    while (!text.includes("Score:")) text += (await once(child.stdout, "data"))[0];
    if (!text.includes("Score: 6/6")) throw new Error(text);
  };
  const [saves, starts] = [[], []];
  try {
    await report();
    for (let round = 0; round < ROUNDS; round++) {
      await sleep(500);
      starts.push(nodeStart());
      const saved = performance.now();
      newSubmission(folder);
      await report();
      saves.push(performance.now() - saved);
    }
  } finally {
    child.kill();
  }
  row("node -e 0", ms(median(starts)));
  row("save to report, counterfeit-coin", ms(median(saves)), times(median(saves), median(starts), "node -e 0"));
}

/** By default one student in five has a bug, which is shrunk and explained. */
function batch(size: number, bugged = size / 5, sourceOf = (source: string, _index: number) => source) {
  const folder = join(scratch, `class-${++serial}`);
  mkdirSync(folder);
  for (const [index, { file, source }] of generateClass(size, { bugged, salt: folder }).entries())
    writeFileSync(join(folder, file), sourceOf(source, index));
  return assay(["batch", EXERCISE, folder, "--out", `${folder}-out`, "--jobs", "2"]);
}

async function wholeClass() {
  await time(grade(EXERCISE));
  const classRow = async (size: number, bugged: number, rounds: number) => {
    const runs = [];
    for (let round = 0; round < rounds; round++) runs.push(await inStarts(batch(size, bugged)));
    const starts = runs.map((run) => run.starts / size);
    row(
      `class of ${size}, ${bugged} with a bug`,
      ms(median(runs.map((run) => run.total))),
      `${median(starts).toFixed(2)} × node -e 0 per student, of ${starts.map((each) => each.toFixed(2)).join(" ")}`,
    );
  };
  await classRow(1000, 0, CLASS_ROUNDS);
  await classRow(100, 20, CLASS_ROUNDS);
  await classRow(1000, 200, 1);
  await memoryRow("class of 100", batch(100));
  await memoryRow("class of 1,000", batch(1000));
}

/** A second run grades nothing and compares everything again, so its cost is an upper bound for that of similarity. */
async function similarity() {
  await time(grade(EXERCISE));
  const one = generateClass(1)[0].source;
  const classes = {
    varied: batch(1000),
    "near-identical": batch(1000, 0, (_, index) => `${one}\nconst own = ${index};\n`),
  };
  for (const [name, command] of Object.entries(classes)) {
    const whole = await time(command);
    const again = [];
    for (let round = 0; round < CLASS_ROUNDS; round++) again.push(await time(command));
    row(`1,000 ${name} (one run)`, ms(whole));
    row("  again, with nothing to grade", ms(median(again)), times(median(again), whole - median(again), "the rest"));
    await memoryRow("again", command);
  }
}

const serve = (flags: string[]) => assay(["serve", EXERCISE, "--jobs", "2", ...flags]);

async function idle() {
  await time(grade(EXERCISE));
  const folder = join(scratch, "idle");
  mkdirSync(folder);
  const [answers, starts] = [[], []];
  await withSite(serve, folder, 1, async ({ links: [link] }) => {
    for (let round = 0; round <= IDLE_ROUNDS; round++) {
      await sleep(IDLE_MS);
      starts.push(nodeStart());
      const source = readFileSync(newSubmission(), "utf8");
      const sent = performance.now();
      const report = await submit(link, "counterfeit-coin", "submission.ts", source);
      answers.push(performance.now() - sent);
      if (!JSON.parse(report).accepted) throw new Error(report);
    }
  });
  const answer = median(answers.slice(1));
  row("node -e 0", ms(median(starts)));
  row("an idle site's answer, counterfeit-coin", ms(answer), times(answer, median(starts), "node -e 0"));
}

async function site() {
  await time(grade(EXERCISE));
  const folder = join(scratch, "site");
  mkdirSync(join(folder, "class"), { recursive: true });
  const students = generateClass(RUSH, { bugged: RUSH / 5, salt: folder });
  for (const { file, source } of students) writeFileSync(join(folder, "class", file), source);
  const inBatch = () =>
    time(assay(["batch", EXERCISE, join(folder, "class"), "--out", join(folder, `out-${++serial}`), "--jobs", "2"]));
  const before = await inBatch();
  const { total, reports, peak, pages } = await withSite(serve, folder, RUSH, (running) =>
    rush(running, "counterfeit-coin", students),
  );
  // On either side, since the machine's speed drifts.
  const asBatch = (before + (await inBatch())) / 2;
  const isSame = ({ file }, index: number) => {
    const { args, env } = assay(["grade", EXERCISE, join(folder, "class", file), "--format", "json"]);
    return spawnSync(process.execPath, args, { env, encoding: "utf8" }).stdout === reports[index];
  };
  row(`${RUSH} students in a batch (mean of two)`, ms(asBatch));
  row(`${RUSH} students on the site (one run)`, ms(total), times(asBatch, total, "the batch's rate"));
  row("  reports that are those of assay grade", String(students.filter(isSame).length));
  row("  the exercise's page meanwhile", ms(median(pages)), `${ms(pages.at(-1))} at most`);
  row("  peak memory", `${peak.toFixed(0)} MB`);
}

const parts = { single, kinds, watch, class: wholeClass, similarity, idle, site };
try {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
