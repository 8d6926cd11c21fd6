import { jsonLine } from "../json.ts";
import { scoreLabel, tabLabel, tallyLabel, verdictLabel } from "../labels.ts";
import { joined, plainPen } from "../text/pen.ts";
import { submissionBlocks } from "../text/summary.ts";
import { statusForStudents } from "../view/redact.ts";
import type { Renderer } from "../view/view.ts";
import { tabText } from "./tab-text.ts";

/** results.json, with a test for each tab. Students read it whatever the audience; staff get the hidden tests too. */
export const gradescope: Renderer = {
  draw(view) {
    const { words, tabs } = view;
    const secret = tabs.filter((tab) => tab.hidden && !tab.redacted);
    return jsonLine({
      score: view.score.earned,
      // Gradescope shows no total beside hidden tests, so it stands here.
      output: joined([
        [verdictLabel({ ...view, status: statusForStudents(view) }), `${words.score}: ${scoreLabel(view.score)}`],
        secret.map((tab) => `${tabLabel(tab, words)}: ${tallyLabel(tab, words)}`),
        ...submissionBlocks(view, plainPen(words)),
      ]),
      // The default for `output` is HTML.
      output_format: "text",
      test_output_format: "text",
      test_name_format: "text",
      stdout_visibility: "hidden",
      tests: tabs.map((tab, index) => ({
        number: String(index + 1),
        name: tab.name,
        status: tab.status === "correct" ? "passed" : "failed",
        score: tab.score.earned,
        max_score: tab.score.possible,
        visibility: secret.includes(tab) ? "hidden" : "visible",
        output: tabText(tab, view),
      })),
    });
  },
};
