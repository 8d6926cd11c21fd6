import { spawn } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { root, workspace } from "./workspace.ts";

export const bin = join(root, "bin/assay.cjs");

/** Tests keep their cache in the checkout, away from the user's own. */
export const environment = {
  ...process.env,
  ASSAY_CACHE: join(root, "node_modules/.cache/assay"),
  GITHUB_ACTIONS: "",
  GITHUB_STEP_SUMMARY: "",
};

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
}

export function start(program: string, args: string[], { cwd = root, env, input }: RunOptions = {}) {
  const child = spawn(program, args, { cwd, env: { ...environment, ...env } });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  child.stdin.on("error", () => undefined).end(input);
  const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ code, ...output }));
  });
  return { child, output, done };
}

/** Runs the real command. */
export function assay(args: string[], options?: RunOptions) {
  return start(process.execPath, [bin, ...args], options).done;
}

export async function gradePath(exercise: string, submission: string, flags: string[] = [], options?: RunOptions) {
  const { code, stdout, stderr } = await assay(["grade", exercise, submission, "--format", "json", ...flags], options);
  expect(stderr).toBe("");
  const report = JSON.parse(stdout);
  expect(code).toBe(report.accepted ? 0 : 1);
  return report;
}

type Files = Record<string, string | Uint8Array>;

/** Writes an exercise and a submission: one file if there is one, and otherwise their folder. */
export function setUp(exercise: Files, submission: Files) {
  const under = (folder: string, files: Files) =>
    Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]);
  const folder = workspace(Object.fromEntries([...under("exercise", exercise), ...under("submission", submission)]));
  const names = Object.keys(submission);
  return {
    folder,
    exercise: join(folder, "exercise"),
    submission: join(folder, "submission", names.length === 1 ? names[0] : ""),
  };
}

export function grade(exercise: Files, submission: Files, flags: string[] = [], options?: RunOptions) {
  const paths = setUp(exercise, submission);
  return gradePath(paths.exercise, paths.submission, flags, options);
}

/** The steps of a report, or of one of its tabs or items, in order. */
export function stepsOf(group) {
  return group.tests ? [group] : (group.groups ?? []).flatMap(stepsOf);
}

/** All messages at and under a level of a report, as one text. */
export function messagesOf(group): string {
  const own = (group.messages ?? []).map((message) => message.description ?? message);
  return [...own, ...[...(group.groups ?? []), ...(group.tests ?? [])].map(messagesOf)].filter(Boolean).join("\n");
}

export async function until(condition: () => unknown, what: string) {
  for (let waited = 0; !condition(); waited += 20) {
    if (waited > 60_000) throw new Error(`gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
