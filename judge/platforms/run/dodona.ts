import { readFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { text } from "node:stream/consumers";
import type { Language } from "../../base/language.ts";
import { print } from "../../base/print.ts";
import { messageOf } from "../../base/problem.ts";
import { readSubmission, type Submission } from "../../compile/submission.ts";
import type { Files } from "../../model/plan.ts";
import { dodonaFault } from "../../report/platforms/dodona.ts";
import { isFolder, readFolder } from "../../spec/disk.ts";
import { under } from "../../template/generated.ts";
import { readEvaluation } from "../evaluation.ts";
import { fitMemory } from "../limits.ts";
import { supervise } from "./supervise.ts";

interface Input {
  source: string;
  resources: string;
  workdir?: string;
  time_limit?: number;
  memory_limit?: number;
  programming_language?: string | null;
  natural_language?: string;
}

const DEFAULT_SECONDS = 42;
const NAMES: Partial<Record<string, string>> = { javascript: "submission.js", typescript: "submission.ts" };

/** Prints one complete stream, whatever happens. */
export async function runDodona(): Promise<void> {
  let language: Language = "en";
  let stream: string | undefined;
  try {
    const input = JSON.parse(await text(process.stdin)) as Input;
    if (input.natural_language === "nl") language = "nl";
    if (typeof input.source !== "string" || typeof input.resources !== "string")
      throw new Error("the JSON on standard input must have source and resources");
    const { plan } = readEvaluation(input.resources);
    const files = { ...plan.files, ...changedIn(input, plan.files) };
    const assignment = {
      plan: fitMemory({ ...plan, files }, Number(input.memory_limit) || Infinity),
      submission: submissionOf(input),
      language,
    };
    const options = { audience: "staff", colour: false } as const;
    [stream] = await supervise(
      { ...assignment, formats: ["dodona"], options },
      Number(input.time_limit) || DEFAULT_SECONDS,
    );
  } catch (error) {
    stream = dodonaFault(messageOf(error), language);
  }
  print(stream ?? "");
}

/** Without a known language the file keeps its name, and its content decides. */
function submissionOf({ source, programming_language }: Input): Submission {
  const submission = readSubmission(source);
  const [content] = Object.values(submission.files);
  const name = NAMES[programming_language?.toLowerCase() ?? ""];
  return name === undefined || content === undefined ? submission : { files: { [name]: content } };
}

/** What an instructor added to workdir/ or changed there after the export. */
function changedIn({ workdir, resources }: Input, exported: Files): Files {
  if (!workdir || !isFolder(workdir) || resolve(resources).startsWith(resolve(workdir) + sep)) return {};
  const known = under("", exported);
  const isChanged = (path: string): boolean =>
    !Object.hasOwn(known, path) || !readFileSync(join(workdir, path)).equals(Buffer.from(known[path] ?? ""));
  return Object.fromEntries(Object.entries(readFolder(workdir)).filter(([path]) => isChanged(path)));
}
