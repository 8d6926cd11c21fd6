import { join } from "node:path";
import { DataFiles } from "../../../judge/notations/tested/data.ts";
import { planSuite } from "../../../judge/notations/tested/build.ts";
import { readSuite } from "../../../judge/notations/tested/folder.ts";
import { workspace } from "../../support/workspace.ts";

/** One tab with one context of these testcases, each the inside of a flow mapping. The first is on line 4. */
export function context(...testcases: string[]): string {
  return `- tab: Tab\n  contexts:\n    - testcases:\n${testcases.map((text) => `      - { ${text} }\n`).join("")}`;
}

/** One tab in which each testcase has a context of its own. */
export function tab(...testcases: string[]): string {
  return `- tab: Tab\n  testcases:\n${testcases.map((text) => `    - { ${text} }\n`).join("")}`;
}

/** The files of a Dodona exercise. */
export function dodona(suite: string, others: Record<string, string | Uint8Array> = {}) {
  return {
    "config.json": '{ "evaluation": { "test_suite": "tests.yaml" } }',
    "evaluation/tests.yaml": suite,
    ...others,
  };
}

export function planOf(suite: string, others: Record<string, string> = {}) {
  const files = readSuite(join(workspace({ "suite.yaml": suite, ...others }), "suite.yaml"));
  return planSuite(files, new DataFiles(files));
}

export function stepsIn(suite: string) {
  return planOf(suite).tabs.flatMap(({ items }) => items.flatMap(({ steps }) => steps));
}
