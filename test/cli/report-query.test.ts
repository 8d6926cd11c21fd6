import { expect, it } from "vitest";
import { VARIABLES_READ } from "../../judge/cli/report-query.ts";
import { FORMATS, render } from "../../judge/report/formats.ts";
import { mixed } from "../support/results.ts";

it.each(FORMATS)("knows the variables that %s reads", async (format) => {
  const read = new Set();
  const env = new Proxy({}, { get: (_, name) => (read.add(name), name === "GITHUB_WORKSPACE" ? "/w" : "") });
  const annotations = [{ file: "a.js", line: 1, column: 1, type: "error", text: "x" }];
  await render(mixed({ annotations }), format, { audience: "student", colour: false, submissionPath: "own", env });
  expect(read).toEqual(new Set(VARIABLES_READ[format]));
});
