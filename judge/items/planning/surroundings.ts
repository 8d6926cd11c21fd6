import { browser } from "globals/globals.json";
import { dirname, join, posix, resolve } from "node:path";
import { CODE_EXTENSIONS, type Sources } from "../../base/sources.ts";
import { DOM_GLOBALS, type Beside } from "../../model/surroundings.ts";
import { readDeclared } from "../../source/declarations.ts";
import { isGlobal } from "../../source/globals.ts";
import { isFile, readSources } from "../../spec/disk.ts";
import type { ExerciseFiles } from "../../spec/exercise.ts";
import type { YamlNode } from "../../spec/nodes.ts";
import type { ReadSpec } from "../../spec/read.ts";
import { note, type Reads } from "../../spec/reads.ts";
import type { Context } from "./context.ts";

type Surroundings = Pick<
  Context,
  "beside" | "besideNames" | "packages" | "surroundings" | "readMarkup" | "reference"
> & {
  /** The reference with the modules that are provided, which are otherwise no part of it. */
  withBeside: Sources | undefined;
};

/** What `provided`, `setup`, `packages` and `environment` put around a submission. */
export async function planSurroundings(read: ReadSpec, exercise: ExerciseFiles, reads: Reads): Promise<Surroundings> {
  const { spec } = read;
  const beside = readBeside(read, exercise, reads);
  const whole = exercise.reference;
  const own = Object.entries(whole?.files ?? {}).filter(([path]) => !Object.hasOwn(beside?.files ?? {}, path));
  const reference = whole && { ...whole, files: Object.fromEntries(own) };
  const isOwn = (name: string): boolean => defined.has(name);
  const defined = beside || spec.environment === "dom" ? readDeclared(reference).byName : new Map();
  const exported = beside?.entries.flatMap((entry) => [...readDeclared({ entry, files: beside.files }).exported]) ?? [];
  const besideNames = exported.filter(
    (name) => !isOwn(name) || (spec.setup !== undefined && !readDeclared(reference).exported.has(name)),
  );
  const hasDom = spec.environment === "dom";
  // Without a reference, a name such as `Text` or `Range` may be what the exercise asks for.
  const classes = Object.keys(browser).filter(
    (name) => /^[A-Z]/.test(name) && !isGlobal(name) && (reference || /Event$|Element$/.test(name)),
  );
  return {
    beside,
    besideNames,
    reference,
    withBeside: whole && { ...whole, files: { ...beside?.files, ...whole.files } },
    surroundings: new Set([
      ...besideNames,
      ...(hasDom
        ? [...DOM_GLOBALS, ...classes, "Event", "CustomEvent", "FormData"].filter((name) => !isOwn(name))
        : []),
    ]),
    readMarkup: hasDom ? (await import("../../notations/markup.ts")).readMarkup : undefined,
    packages: spec.packages?.length
      ? await (await import("./packages.ts")).planPackages(read, exercise, beside, reads)
      : undefined,
  };
}

function readBeside(
  { spec, findings, origins }: ReadSpec,
  { file, reference }: ExerciseFiles,
  reads: Reads,
): Beside | undefined {
  const folder = resolve(dirname(file));
  const modulesAt = (written: string, node: YamlNode): Sources[] => {
    const path = posix.normalize(written);
    if (![...CODE_EXTENSIONS, ".json"].includes(posix.extname(path)))
      return (
        findings.add(
          node,
          `${written} is no module`,
          "Name a TypeScript or JavaScript file. Data belongs in files/.",
        ) ?? []
      );
    if (!isFile(join(folder, path)))
      return findings.add(node, `this exercise has no file ${written}`, "Put it beside the spec.") ?? [];
    const sources = readSources(dirname(file), path);
    for (const each of Object.keys(sources.files)) note(reads, join(folder, each));
    const secret = Object.keys(sources.files).find(
      (each) => each === reference?.entry || /^support\.[jt]s$/.test(each),
    );
    const outside = Object.keys(sources.files).find((each) => each.startsWith("../"));
    if (outside)
      return (
        findings.add(
          node,
          `${written} imports ${outside}, which is outside the exercise`,
          "Keep a copy beside the spec.",
        ) ?? []
      );
    if (!secret) return [sources];
    const message = `${written} ${secret === path ? "cannot be given to students" : `imports ${secret}, which students may not get`}`;
    return (
      findings.add(
        node,
        message,
        "It runs beside a submission and is in the starter repository, so it may hold no answers.",
      ) ?? []
    );
  };
  const { provided: listed = [], setup } = spec;
  const provided = listed.flatMap((path, index) => modulesAt(path, origins.nodeOf(listed, index)));
  const all = [...provided, ...(setup === undefined ? [] : modulesAt(setup, origins.nodeOf(spec, "setup")))];
  if (all.length === 0) return undefined;
  return {
    files: Object.fromEntries(all.flatMap(({ files }) => Object.entries(files))),
    provided: [...new Set(provided.flatMap(({ files }) => Object.keys(files)))],
    entries: all.map(({ entry }) => entry).filter((entry) => !/\.json$|\.d\.[cm]?ts$/.test(entry)),
  };
}
