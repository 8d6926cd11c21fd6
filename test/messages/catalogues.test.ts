import { expect, it } from "vitest";
import { CAUSE_WORDS } from "../../judge/messages/causes.ts";
import { CHECK_WORDS } from "../../judge/messages/checks.ts";
import { WORDS as FEEDBACK } from "../../judge/messages/feedback.ts";
import { GRADEBOOK_WORDS } from "../../judge/messages/gradebook.ts";
import { WORDS as REPORT } from "../../judge/messages/report.ts";
import { TEMPLATE_WORDS } from "../../judge/messages/template.ts";

const GIVEN = [7001, 7002, 7003];

/** Which of its arguments each message shows, and how often it quotes code. */
function shapeOf(words) {
  if (typeof words === "function") return shapeOf(words(...GIVEN));
  if (typeof words === "object")
    return Object.fromEntries(Object.entries(words).map(([key, each]) => [key, shapeOf(each)]));
  return [GIVEN.filter((given) => words.includes(given)), words.split("`").length];
}

it.each([FEEDBACK, REPORT, TEMPLATE_WORDS, CAUSE_WORDS, CHECK_WORDS, GRADEBOOK_WORDS])(
  "both languages say the same things: %#",
  ({ en, nl }) => {
    expect(shapeOf(nl)).toEqual(shapeOf(en));
  },
);
