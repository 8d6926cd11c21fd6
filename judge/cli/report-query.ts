import type { Format } from "../report/formats.ts";

const LOG = ["GITHUB_ACTIONS"];
const CLASSROOM =
  "ASSIGNMENT ASSIGNMENT_TYPE CLASSROOM COMMIT_URL OWNER RELEASE_URL REVIEW_URL SUBMISSION_TAG USERNAME";

/** The environment variables that each format reads. No other leaves the student's machine. */
export const VARIABLES_READ: Partial<Record<Format, string[]>> = {
  text: LOG,
  markdown: LOG,
  github: ["GITHUB_WORKSPACE", "PWD"],
  classroom50: CLASSROOM.split(" "),
};

/** A `ReportQuery` that has the site print what `assay grade` would print here. */
export function reportQuery(format: Format, colour: boolean, path: string): URLSearchParams {
  const { env } = process;
  const names = VARIABLES_READ[format] ?? [];
  // The working directory only matters within a workspace.
  const needed = names.filter((name) => name !== "PWD" || env["GITHUB_WORKSPACE"] !== undefined);
  return new URLSearchParams({
    format,
    colour: String(colour),
    env: JSON.stringify(Object.fromEntries(needed.map((name) => [name, env[name]]))),
    ...(format === "github" && { path }),
  });
}
