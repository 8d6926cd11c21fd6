import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";

export interface Command {
  args: string[];
  cwd?: string;
  exitCode?: number;
  env: Record<string, string | undefined>;
}

export const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export function launch({ args, cwd, env }: Command) {
  return spawn(process.execPath, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
}

/** Milliseconds for the whole process. A run that fails measures nothing. */
export async function time(command: Command, during?: (pid: number) => void) {
  const started = performance.now();
  const child = launch(command);
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => (output = (output + text).slice(-2000)));
  const poller = during && setInterval(during, 10, child.pid);
  const [code] = await once(child, "close");
  clearInterval(poller);
  if (code !== (command.exitCode ?? 0)) throw new Error(`${command.args.join(" ")} exited with ${code}:\n${output}`);
  return performance.now() - started;
}

/** One start of Node in an empty environment, without the cost of pipes that the other commands include. */
export function nodeStart(samples = 7) {
  const start = () => {
    const started = performance.now();
    spawnSync(process.execPath, ["-e", "0"], { env: {}, stdio: "ignore" });
    return performance.now() - started;
  };
  return median(Array.from({ length: samples }, start));
}

/** The machine's speed drifts, so a long run is held against the starts of the seconds on either side of it. */
export async function inStarts(command: Command) {
  const before = nodeStart(101);
  const total = await time(command);
  return { total, starts: total / ((before + nodeStart(101)) / 2) };
}

function read(path: string) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** In MB, of a process and its descendants together: counting shared pages once, and once per process. */
export function memoryOf(root: number) {
  const pids = [String(root)];
  for (const pid of pids) pids.push(...read(`/proc/${pid}/task/${pid}/children`).split(" ").filter(Boolean));
  const rollups = pids.map((pid) => read(`/proc/${pid}/smaps_rollup`));
  const sum = (field: string) =>
    rollups.reduce((total, text) => total + Number(new RegExp(`^${field}: +(\\d+)`, "m").exec(text)?.[1] ?? 0), 0) /
    1024;
  return { pss: sum("Pss"), rss: sum("Rss") };
}

export async function peakMemory(command: Command) {
  const peak = { pss: 0, rss: 0 };
  await time(command, (root) => {
    const { pss, rss } = memoryOf(root);
    peak.pss = Math.max(peak.pss, pss);
    peak.rss = Math.max(peak.rss, rss);
  });
  return peak;
}
