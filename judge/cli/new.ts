import { basename, join, resolve } from "node:path";
import { draftFrom, type Material } from "../authoring/new/source.ts";
import { writeDraft } from "../authoring/new/write.ts";
import { print } from "../base/print.ts";
import { describeProblem, InputError } from "../base/problem.ts";
import { harmless } from "../base/text.ts";
import { EXIT, log } from "./terminal.ts";

const MAX_LISTED = 8;

export async function startExercise(folder: string, material: Material): Promise<number> {
  if (folder === "") throw new InputError({ message: "the folder's name is empty" });
  const draft = await draftFrom(material, basename(resolve(folder)));
  const written = writeDraft(folder, draft).filter((name) => !name.startsWith("."));
  for (const note of draft.notes) log(`warning: ${describeProblem(note)}`);
  const more = written.length > MAX_LISTED ? ` and ${written.length - MAX_LISTED} more` : "";
  const reference = "solution.js" in draft.files ? "solution.js" : "solution.ts";
  const steps = [
    ...(draft.todo ?? []),
    `Check the exercise: assay verify ${word(folder)}`,
    `See what students see: assay grade ${word(folder)} ${word(join(folder, reference))}`,
  ];
  const lines = [
    `Wrote ${written.slice(0, MAX_LISTED).join(", ")}${more} in ${folder}.`,
    ...(draft.summary ? [draft.summary] : []),
    "",
    "Next:",
    ...steps.map((step, index) => `  ${index + 1}. ${step}`),
  ];
  print(`${harmless(lines.join("\n"))}\n`);
  return EXIT.done;
}

/** A path as one word of a shell command. */
function word(path: string): string {
  const safe = path.startsWith("-") ? `./${path}` : path;
  return /^[\w./-]+$/.test(safe) ? safe : `'${safe.replaceAll("'", "'\\''")}'`;
}
