import { findSchedules, readSchedule, seriesOf } from "../schedule.ts";
import { Findings } from "./findings.ts";
import type { Verification } from "./verify.ts";

/** Of each course.yaml that bears on the exercises at a path. */
export async function verifySchedules(path: string, exercises: string[]): Promise<Verification[]> {
  const search = new Findings();
  const files = await search.attempt(() => findSchedules(path, exercises));
  if (!files) return [verdictOn(search.problems[0]?.file ?? path, search)];
  const all: Verification[] = [];
  for (const file of files) {
    const findings = new Findings();
    const schedule = await findings.attempt(() => readSchedule(file));
    if (files.length === 1 && schedule?.series.some(({ deadline }) => deadline !== undefined))
      for (const exercise of exercises.filter((each) => !seriesOf(schedule, each)))
        findings.note({ file, message: `${exercise} is in no series, so it has no deadline` });
    all.push(verdictOn(file, findings));
  }
  return all;
}

function verdictOn(path: string, { problems, warnings, notes }: Findings): Verification {
  return { path, ok: problems.length === 0, problems, warnings, notes };
}
