import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { DateTime } from "luxon";
import { DOUBLE, HALF, under } from "../class/support.ts";
import type { RunOptions } from "../support/command.ts";
import { serve } from "../support/site.ts";
import { workspace } from "../support/workspace.ts";

export const ZONE = "Europe/Brussels";
export const ROSTER = "id,name\ns1,Ann Example\ns2,Bo Sample\ns3,Cy Absent\n";
export const HALVES = "function half(n) { return n / 2; }";
/** It passes the visible tab, for 1 point of 3. */
export const PARTLY = "function double(n) { return n * n; }";

export const hoursFromNow = (hours: number) =>
  DateTime.now().plus({ hours }).setZone(ZONE).toFormat("yyyy-MM-dd HH:mmZZ");
export const readCsv = (text: string | Buffer): Record<string, string>[] => parse(text, { bom: true, columns: true });

/** A folder with `course/double`, `course/half` and a roster. Each entry of `series` is the inside of a YAML mapping. */
export function courseFolder(series: string[] = [], more = {}) {
  const listed = series.map((each, index) => `  - { name: Week ${index + 1}, ${each} }\n`).join("");
  return workspace({
    ...under("course/double", DOUBLE),
    ...under("course/half", HALF),
    ...(listed && { "course/course.yaml": `title: Sample course\ntimezone: ${ZONE}\nseries:\n${listed}` }),
    "roster.csv": ROSTER,
    ...more,
  });
}

/** Serves such a folder, with its data in `data`. Ann and Bo come with their links. */
export async function serveClass(cwd: string, flags: string[] = [], options: RunOptions = {}) {
  const own = ["--data", "data", "--roster", "roster.csv", "--links", "links.csv"];
  const site = await serve("course", [...own, ...flags], { cwd, ...options });
  const links = Object.fromEntries(
    readCsv(readFileSync(join(cwd, "links.csv"))).map(({ student, link }) => [student, link]),
  );
  /** A student's page for staff. */
  const pageOf = async (name: string) =>
    new RegExp(`href="(/staff/students/\\d+)">${name}`).exec(await site.staff.text("/staff/students"))[1];
  const grades = async (query = "") =>
    Object.fromEntries(readCsv(await site.staff.text(`/staff/grades.csv${query}`)).map((row) => [row.student, row]));
  return { ...site, links, pageOf, grades, ann: site.as(links["Ann Example"]), bo: site.as(links["Bo Sample"]) };
}

export function rosterForm(content: string | Buffer) {
  const body = new FormData();
  body.set("roster", new Blob([content]), "roster.csv");
  return { method: "POST", body };
}
