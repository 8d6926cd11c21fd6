import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, memoryOf, type Command } from "./measure.ts";

const RUSH_MS = 10_000;
const PAGE_EVERY_MS = 200;

/** Runs `assay serve` with this many students for as long as the work takes. */
export async function withSite<Result>(
  serve: (flags: string[]) => Command,
  folder: string,
  size: number,
  work: (site: { pid: number; links: string[] }) => Promise<Result>,
) {
  const [roster, links, data] = ["roster.csv", "links.csv", "data"].map((name) => join(folder, name));
  writeFileSync(roster, `id,name\n${Array.from({ length: size }, (_, n) => `s${n},Student ${n}\n`).join("")}`);
  const child = launch(serve(["--port", "0", "--data", data, "--roster", roster, "--links", links]));
  child.stderr.pipe(process.stderr);
  try {
    await once(child.stdout, "data");
    return await work({ pid: child.pid, links: readFileSync(links, "utf8").match(/http\S+/g) });
  } finally {
    child.kill();
  }
}

async function call(link: string, path: string, body?: object) {
  const [origin, token] = link.split("/in/");
  const headers = { authorization: `Bearer ${token}`, ...(body && { "content-type": "application/json" }) };
  const response = await fetch(origin + path, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${path}: ${text}`);
  return text;
}

/** From sending the file to having its report, as JSON. */
export async function submit(link: string, exercise: string, file: string, source: string) {
  let { id, state } = JSON.parse(await call(link, "/api/submissions", { exercise, files: { [file]: source } }));
  while (state === "waiting") ({ id, state } = JSON.parse(await call(link, `/api/submissions/${id}?wait=true`)));
  return call(link, `/api/submissions/${id}/report`);
}

/** Everybody submits within ten seconds. Meanwhile others open the exercise's page. */
export async function rush({ pid, links }, exercise: string, students: { file: string; source: string }[]) {
  const pages: number[] = [];
  let peak = 0;
  const watcher = setInterval(async () => {
    peak = Math.max(peak, memoryOf(pid).pss);
    const asked = performance.now();
    await call(links[pages.length % links.length], `/exercises/${exercise}`);
    pages.push(performance.now() - asked);
  }, PAGE_EVERY_MS);
  const started = performance.now();
  const reports = await Promise.all(
    students.map(async ({ file, source }, index) => {
      await sleep((index * RUSH_MS) / students.length);
      return submit(links[index], exercise, file, source);
    }),
  );
  const total = performance.now() - started;
  clearInterval(watcher);
  await sleep(PAGE_EVERY_MS);
  return { total, reports, peak, pages: pages.sort((a, b) => a - b) };
}
