import { execFile } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { requireDependency } from "../base/installation.ts";
import { removeFolder } from "../base/janitor.ts";
import { Positions } from "../base/positions.ts";
import { MachineError, messageOf, shortageIn } from "../base/problem.ts";
import { clip } from "../base/text.ts";
import { parseModule } from "../source/module.ts";
import type { Diagnostic } from "./program.ts";
import { TooComplexError } from "./typescript-server.ts";

export interface Lint extends Diagnostic {
  /** Without its plugin. */
  rule: string;
}

interface Reported {
  message: string;
  code?: string;
  filename: string;
  labels: { span: { offset: number } }[];
}

const PLUGINS = ["typescript", "unicorn", "oxc"];
/** `x == null` and `while (true)` are ordinary, and a parameter may be there because the statement gives it. */
const SETTINGS: Record<string, unknown[]> = {
  eqeqeq: ["always", { null: "ignore" }],
  "no-constant-condition": [{ checkLoops: "allExceptWhileTrue" }],
  "no-unused-vars": [{ args: "none", caughtErrors: "none", varsIgnorePattern: "^_", ignoreRestSiblings: true }],
};
const PATIENCE_MS = 60_000;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;

export function linterFolder(): string {
  return dirname(requireDependency.resolve("oxlint/package.json"));
}

/** What oxlint finds with these rules and no others, in the order of the code. It has a process of its own. */
export async function lint(files: Record<string, string>, rules: readonly string[]): Promise<Lint[]> {
  const modules = Object.entries(files)
    .map(([file, text]) => parseModule(file, text))
    .filter(({ language }) => language !== "json");
  if (modules.length === 0) return [];
  return inNewFolder(async (folder) => {
    const config = {
      plugins: PLUGINS,
      categories: { correctness: "off" },
      rules: Object.fromEntries(
        rules.map((rule) => [rule, ["error", ...(SETTINGS[rule.replace(/^eslint\//, "")] ?? [])]]),
      ),
    };
    writeFileSync(join(folder, "rules.json"), JSON.stringify(config));
    const names = modules.map(({ language }, index) => `${index}.${language === "typescript" ? "ts" : "js"}`);
    // Wherever it stands, so that no way to write a comment switches a rule off.
    for (const [index, { text }] of modules.entries())
      writeFileSync(join(folder, names[index] ?? ""), text.replaceAll("lint-disable", "lint_disable"));
    const { diagnostics: reported } = await runLinter<{ diagnostics: Reported[] }>(folder, [
      "-c",
      "rules.json",
      "--disable-nested-config",
      "--no-ignore",
      "--threads=1",
      "-f",
      "json",
      ...names,
    ]);
    return modules.flatMap(({ file, text }, index) => {
      const [positions, bytes] = [new Positions(file, text), Buffer.from(text)];
      return reported
        .filter(({ filename, code }) => basename(filename) === names[index] && code !== undefined)
        .map((found) => ({ ...found, offset: Math.min(...found.labels.map(({ span }) => span.offset), bytes.length) }))
        .sort((a, b) => a.offset - b.offset || Number(a.message > b.message) - Number(a.message < b.message))
        .slice(0, 1000)
        .map(({ offset, message, code = "" }): Lint => {
          const place = positions.place(bytes.toString("utf8", 0, offset).length);
          return { ...place, text: clip(message, 500), rule: code.replace(/^.*\(|\)$/g, "") };
        });
    });
  });
}

/** The rules that `lint` takes. */
export async function lintRules(): Promise<{ scope: string; value: string; needsTypes: boolean }[]> {
  type Listed = { scope: string; value: string; type_aware: boolean };
  const all = await inNewFolder((folder) => runLinter<Listed[]>(folder, ["--rules", "-f", "json"]));
  return ["eslint", ...PLUGINS].flatMap((plugin) =>
    all
      .filter(({ scope }) => scope === plugin)
      .map(({ scope, value, type_aware: needsTypes }) => ({ scope, value, needsTypes })),
  );
}

/** Where oxlint finds no configuration but ours. */
async function inNewFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  let folder: string | undefined;
  try {
    return await work((folder = mkdtempSync(join(tmpdir(), "assay-lint-"))));
  } catch (error) {
    const shortage = shortageIn(error);
    throw shortage ? new MachineError(`the linter could not run: ${shortage}`) : error;
  } finally {
    if (folder) removeFolder(folder);
  }
}

function runLinter<Output>(cwd: string, args: string[]): Promise<Output> {
  const options = { cwd, env: {}, timeout: PATIENCE_MS, killSignal: "SIGKILL", maxBuffer: MAX_OUTPUT_BYTES } as const;
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [join(linterFolder(), "dist/cli.js"), ...args], options, (error, stdout, stderr) => {
      if (shortageIn(error)) return reject(error);
      if (error?.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER" || /SEGV|ABRT|BUS/.test(error?.signal ?? ""))
        return reject(new TooComplexError());
      if (error?.signal) return reject(new MachineError(`the linter did not finish: ${error.signal}`));
      try {
        resolve(JSON.parse(stdout) as Output);
      } catch (cause) {
        reject(new Error(`the linter failed: ${clip((stdout + stderr).trim() || messageOf(cause), 500)}`));
      }
    });
  });
}
