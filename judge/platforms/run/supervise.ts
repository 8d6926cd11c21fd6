import { fork, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Language } from "../../base/language.ts";
import type { Submission } from "../../compile/submission.ts";
import type { Plan } from "../../model/plan.ts";
import type { Format, RenderOptions } from "../../report/formats.ts";
import { timesWithin } from "../limits.ts";

export interface Assignment {
  plan: Plan;
  submission: Submission;
  language: Language;
  /** A last message for the student. */
  notice?: string;
  formats: Format[];
  options: RenderOptions;
}

/** `stopAt` is on the clock of `Date.now()`, which both processes share. */
export type Request = Assignment & { stopAt: number };
export type Reply = { reports: string[] } | { fault: string };

const NOBODY = { uid: 65_534, gid: 65_534 };
const MAX_LOG = 4000;

/**
 * Grades in a process of its own, within `seconds` of the start of this one, and gives a report in each format.
 * Whatever that process prints, and however it hangs or dies, this one is left to answer the platform.
 */
export function supervise(assignment: Assignment, seconds: number): Promise<string[]> {
  const { stopMs, giveUpMs } = timesWithin(seconds);
  const script = fileURLToPath(import.meta.url);
  const worker = fork(script, ["worker"], {
    cwd: "/",
    env: { PATH: process.env["PATH"], TMPDIR: process.env["TMPDIR"], ASSAY_CACHE: "off" },
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    ...userFor(script),
  });
  let log = "";
  worker.stderr?.on("data", (chunk: Buffer) => (log = (log + chunk.toString()).slice(-MAX_LOG)));
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      worker.kill("SIGKILL");
      reject(new Error(`the judge and the reference did not finish within the time limit of ${seconds} s`));
    }, giveUpMs - performance.now());
    worker.on("message", (reply: Reply) =>
      "reports" in reply ? resolve(reply.reports) : reject(new Error(reply.fault)),
    );
    worker.on("error", reject);
    worker.on("close", (code, signal) => {
      clearTimeout(timer);
      reject(new Error(`the judge ended with ${signal ?? `code ${code}`}, perhaps for lack of memory\n${log}`));
    });
    const plan = { ...assignment.plan, totalMs: Math.min(assignment.plan.totalMs, stopMs) };
    worker.send({ ...assignment, plan, stopAt: performance.timeOrigin + stopMs } satisfies Request);
  });
}

/** Root hands the work to nobody, if nobody can reach Node, the judge and a temporary folder. */
function userFor(script: string): Partial<typeof NOBODY> {
  if (process.getuid?.() !== 0) return {};
  const test = 'test -x "$1" && test -r "$2" && test -w "${TMPDIR:-/tmp}"';
  if (spawnSync("/bin/sh", ["-c", test, "sh", process.execPath, script], NOBODY).status === 0) return NOBODY;
  console.error("warning: the user nobody cannot run the judge here, so it runs as root");
  return {};
}
