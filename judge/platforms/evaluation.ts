import { join } from "node:path";
import type { Language } from "../base/language.ts";
import type { Sources } from "../base/sources.ts";
import type { Plan } from "../model/plan.ts";
import { readText } from "../spec/disk.ts";
import { MAX_FOLDER_BYTES } from "../spec/limits.ts";
import type { Contents } from "../template/generated.ts";
import { readStored, storedText, type Stored } from "../template/stored.ts";

export const PLAN_FILE = "plan.json";

/** A whole exercise, for a platform that keeps it secret. */
export interface Evaluation extends Stored {
  language: Language;
  /** The digest of the stub, by which earlier judges that read this format know it. */
  stub: string;
}

/** The plan, with the reference and the support module as files beside it. */
export function evaluationFiles(evaluation: Evaluation): Contents {
  const contents: Contents = {};
  const moveOut = (sources: Sources | undefined): Sources | undefined => {
    if (!sources || !isBeside(sources)) return sources;
    contents[sources.entry] = sources.files[sources.entry] ?? "";
    return { ...sources, files: { ...sources.files, [sources.entry]: "" } };
  };
  const plan = mapSources({ ...evaluation.plan, file: `${evaluation.plan.name}/spec.yaml` }, moveOut);
  return { ...contents, [PLAN_FILE]: storedText({ ...evaluation, plan }) };
}

export function readEvaluation(folder: string): Evaluation {
  const evaluation = readStored<Evaluation>(join(folder, PLAN_FILE));
  const moveIn = (sources: Sources | undefined): Sources | undefined => {
    if (!sources || !isBeside(sources)) return sources;
    const text = readText(join(folder, sources.entry), MAX_FOLDER_BYTES);
    return { ...sources, files: { ...sources.files, [sources.entry]: text } };
  };
  return { ...evaluation, plan: mapSources(evaluation.plan, moveIn) };
}

function isBeside({ entry }: Sources): boolean {
  return !entry.split("/").includes("..");
}

function mapSources(plan: Plan, change: (sources: Sources | undefined) => Sources | undefined): Plan {
  return { ...plan, reference: change(plan.reference), support: change(plan.support) };
}
