import { join } from "node:path";
import { onTestFinished } from "vitest";
import { bin, start, until, type RunOptions } from "./command.ts";
import { workspace } from "./workspace.ts";

/** Somebody who calls the site with a personal link, or with none. */
export function visitor(origin: string, link?: string) {
  const token = link?.split("/").at(-1);
  const call = (path: string, init: RequestInit = {}) =>
    fetch(origin + path, {
      redirect: "manual",
      ...init,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...init.headers },
    });
  const json = async (path: string) => (await call(path)).json();
  const text = async (path: string) => (await call(path)).text();
  const post = (path: string, fields: Record<string, string> = {}) =>
    call(path, { method: "POST", body: new URLSearchParams(fields) });
  const send = (exercise: string, files: string | Record<string, string>, more = {}) =>
    call("/api/submissions", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({
        exercise,
        files: typeof files === "string" ? { "submission.js": files } : files,
        ...more,
      }),
    });
  const outcome = async (id: number) => {
    for (;;) {
      const state = await json(`/api/submissions/${id}?wait=true`);
      if (state.state !== "waiting") return state;
    }
  };
  /** The state once it is graded, or the refusal. */
  const submit = async (...args: Parameters<typeof send>) => {
    const answer = await (await send(...args)).json();
    return answer.error ? answer : outcome(answer.id);
  };
  return { token, call, json, text, post, send, outcome, submit };
}

type SiteOptions = RunOptions & { command?: string };

/** Starts the real `assay serve` on a free port. The caller stops it. */
export async function startSite(course: string, flags: string[] = [], { command = bin, ...options }: SiteOptions = {}) {
  const data = flags.includes("--data") ? [] : ["--data", join(workspace({}), "data")];
  const { child, output, done } = start(
    process.execPath,
    [command, "serve", course, "--port", "0", ...data, ...flags],
    options,
  );
  await until(() => output.stdout.includes("Try as a student") || child.exitCode !== null, "the site to start");
  const [staffLink, trialLink] = output.stdout.match(/http\S+/g) ?? [];
  if (!staffLink || !trialLink) throw new Error(`the site did not start: ${(await done).stderr}`);
  const { origin } = new URL(staffLink);
  return {
    origin,
    staffLink,
    trialLink,
    output,
    child,
    staff: visitor(origin, staffLink),
    trial: visitor(origin, trialLink),
    as: (link?: string) => visitor(origin, link),
    stop: (signal: NodeJS.Signals = "SIGTERM") => (child.kill(signal), done),
  };
}

/** One that stops with the test. */
export async function serve(...args: Parameters<typeof startSite>) {
  const site = await startSite(...args);
  onTestFinished(async () => void (await site.stop()));
  return site;
}
