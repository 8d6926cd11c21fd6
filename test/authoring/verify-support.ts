import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { assay } from "../support/command.ts";
import { workspace } from "../support/workspace.ts";

export async function verifyIn(folder: string, ...flags: string[]) {
  const { code, stdout } = await assay(["verify", ".", "--format", "json", ...flags], { cwd: folder });
  const report = JSON.parse(stdout);
  expect(code).toBe(report.ok ? 0 : 1);
  return { ...report.exercises[0], folder, spec: () => readFileSync(join(folder, "spec.yaml")) };
}

export const verify = (files: Record<string, string | Uint8Array>, ...flags: string[]) =>
  verifyIn(workspace(files), ...flags);

/** Each finding as `file:line message`. */
export const listed = (findings) =>
  findings.map(({ file, line, message }) => `${file}${line ? `:${line}` : ""} ${message}`);

/** A spec with one tab. Its first case starts on line 4. */
export const tabWith = (items: string, top = "") =>
  `tabs:\n- tab: one\n  cases:\n${items.replace(/^(?=.)/gm, "  ")}\n${top}`;
