import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { print } from "../base/print.ts";
import { InputError } from "../base/problem.ts";
import { harmless } from "../base/text.ts";
import { writeAtomically } from "../base/write.ts";
import { MAX_SUBMISSION_BYTES, MAX_SUBMISSION_FILES, readSubmission, type Submission } from "../compile/submission.ts";
import { SITE_WORDS } from "../messages/site.ts";
import { SUBMIT_WORDS } from "../messages/submit.ts";
import { size } from "../messages/units.ts";
import { formatOfFile, type Format } from "../report/formats.ts";
import type { SubmissionState } from "../server/contract/api.ts";
import { attemptsLabel, earnedLabel, lateLabel } from "../server/contract/labels.ts";
import type { GradeFlags } from "./grading.ts";
import { readLink, refuseLinkAmong } from "./personal-link.ts";
import { reportQuery } from "./report-query.ts";
import { parseJson, SiteClient } from "./site-client.ts";
import { EXIT, log, wantsColour } from "./terminal.ts";

export interface SubmitFlags extends Pick<GradeFlags, "format" | "out" | "lang"> {
  to?: string;
}

/** Hands in, waits, and writes the reports as `grade` does. Gives the exit code. */
export async function submit(
  exercise: string,
  path: string,
  { to, lang: language, format, out = [] }: SubmitFlags,
  read: (path: string) => Submission = readSubmission,
): Promise<number> {
  refuseLinkAmong([exercise, path], language);
  const site = new SiteClient(readLink(to, language), language);
  const { files, settings, tests, tooLarge } = read(path);
  if (tooLarge || tests === null) {
    const message = SUBMIT_WORDS[language].tooLarge(size(MAX_SUBMISSION_BYTES), MAX_SUBMISSION_FILES);
    throw new InputError({ file: path, message });
  }
  const { handIn: words } = SITE_WORDS[language];
  const handIn = { exercise, files: { ...files, ...tests, ...settings }, language, key: randomUUID() };
  let submission = await site.ask("", readState, handIn);
  const { id } = submission;
  log(words.waiting);
  while (submission.state === "waiting") submission = await site.ask(`/${id}?wait=true`, readState);
  if (submission.state === "fault") {
    log(`error: ${words.fault}`);
    return EXIT.fault;
  }

  const report = (wanted: Format, colour = false): Promise<string> =>
    site.ask(`/${id}/report?${reportQuery(wanted, colour, path)}`, (text) => harmlessReport(text, colour));
  print(await report(format, wantsColour(process.stdout)));
  for (const file of out) writeAtomically(file, await report(formatOfFile(file) ?? "text"));
  const summary = process.env["GITHUB_STEP_SUMMARY"];
  if (format === "github" && summary) appendFileSync(summary, await report("markdown"));
  const reader = { language, timezone: new Intl.DateTimeFormat().resolvedOptions().timeZone };
  const { progress } = submission;
  log(
    [earnedLabel(reader, progress), lateLabel(reader, submission), attemptsLabel(reader, progress)]
      .filter(Boolean)
      .join(" · "),
  );
  return submission.status === "correct" ? EXIT.done : EXIT.notAccepted;
}

function readState(text: string): SubmissionState | undefined {
  const found = (parseJson(text) ?? {}) as Partial<SubmissionState>;
  const isWhole =
    found.state === "graded" ? found.status && found.progress : /^(waiting|fault)$/.test(`${found.state}`);
  return Number.isInteger(found.id) && isWhole ? (found as SubmissionState) : undefined;
}

/** Lets nothing through that a terminal acts on, but for the colours that were asked for. */
function harmlessReport(text: string, colour: boolean): string {
  const parts = colour ? text.split(/(\p{Cc}\[\d{1,2}m)/u) : [text];
  return parts.map((part, index) => (index % 2 === 1 && part.startsWith("\x1b") ? part : harmless(part))).join("");
}
