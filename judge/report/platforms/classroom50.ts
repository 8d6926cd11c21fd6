import { jsonLine } from "../json.ts";
import { joined, plainPen } from "../text/pen.ts";
import { submissionBlocks } from "../text/summary.ts";
import type { Renderer, RenderOptions, TabView } from "../view/view.ts";
import { tabText } from "./tab-text.ts";

const EPSILON = 1e-6;
/** The runner puts the commit's date here. A constant keeps the format a pure function. */
const DATETIME = "1970-01-01T00:00:00Z";

/** result.json, with a test for each tab. */
export const classroom50: Renderer = {
  draw(view, { env = {} }) {
    const scale = scaleOf(view.tabs);
    const remarks = submissionBlocks(view, plainPen(view.words));
    const tests = view.tabs.map((tab, index) => ({
      "test-name": tab.name.trim() || `${view.words.tab} ${index + 1}`,
      passed: tab.status === "correct",
      ...wholeScore(tab, scale),
      // The schema has no place for what concerns the whole submission, so the first test carries it.
      output: joined([[tabText(tab, view)], ...(index === 0 ? remarks : [])]),
    }));
    return jsonLine({
      schema: "classroom50/result/v1",
      ...identity(env),
      datetime: DATETIME,
      score: tests.reduce((sum, test) => sum + test.score, 0),
      "max-score": tests.reduce((sum, test) => sum + test["max-score"], 0),
      tests,
    });
  },
};

/** Outside Classroom 50 these variables are not set; the result is then valid, but of no repository. */
function identity(env: NonNullable<RenderOptions["env"]>): Record<string, string> {
  const type = env.ASSIGNMENT_TYPE;
  const tag = env.SUBMISSION_TAG || "local";
  return {
    classroom: env.CLASSROOM || "local",
    assignment: env.ASSIGNMENT || "local",
    assignment_type: type === "group" || type === "team" ? type : "individual",
    owner: env.OWNER || env.USERNAME || "local",
    submission: tag.startsWith("submit/") ? tag : `submit/${tag}`,
    commit: env.COMMIT_URL || "local",
    release: env.RELEASE_URL || "local",
    review: env.REVIEW_URL || env.COMMIT_URL || "local",
  };
}

/** Makes the points of every tab whole. It depends on the exercise alone, so all students get the same maximum. */
function scaleOf(tabs: TabView[]): number {
  const isWhole = (points: number): boolean => Math.abs(points - Math.round(points)) < EPSILON;
  return [1, 10].find((scale) => tabs.every(({ score }) => isWhole(score.possible * scale))) ?? 100;
}

/** Rounds down, so that only a full score gives full marks. */
function wholeScore({ score }: TabView, scale: number): { score: number; "max-score": number } {
  const most = Math.round(score.possible * scale);
  const earned = score.earned >= score.possible ? most : Math.floor(score.earned * scale + EPSILON);
  return { score: Math.min(most, earned), "max-score": most };
}
