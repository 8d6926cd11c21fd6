import type { Language } from "../../base/language.ts";
import { harmless } from "../../base/text.ts";
import { WORDS, type Words } from "../../messages/report.ts";
import type { Score } from "../../model/result.ts";
import { scoreLabel } from "../labels.ts";
import { shown, type Standing } from "../standing.ts";
import { escapeMarkup } from "./escape.ts";
import { page } from "./page.ts";
import { REPORT_STYLES } from "./styles.ts";

export function headline(title: string, score: Score | undefined, words: Words, standing?: Standing): string {
  const points = score ? `<p class="score"><small>${words.score}</small> ${scoreLabel(score)}</p>` : "";
  const name = standing ? `\n<p><b>${escapeMarkup(standing.student)}</b></p>` : "";
  return `<div><h1>${escapeMarkup(title)}</h1>${points}</div>${name}`;
}

/** Says why the score is not the judge's, and gives the comment of staff. */
export function standingMarkup({ late, adjusted, comment }: Standing, raw: Score | undefined, words: Words): string {
  const say = words.standing;
  const sentences = [
    raw && (adjusted || late?.percent) && say.raw(scoreLabel(raw)),
    late && (late.days === undefined ? say.late : say.daysLate(late.days)),
    late?.percent && (late.percent === 100 ? say.noPoints : say.penalty(late.percent)),
    late?.atLeast && say.leastPenalty,
    adjusted && say.adjusted,
  ].filter(Boolean);
  const parts = [
    sentences.length > 0 ? `<p>${sentences.join(" ")}</p>` : "",
    comment ? `<p class="label">${say.comment}</p><p class="note">${escapeMarkup(comment)}</p>` : "",
  ].join("");
  return parts && `\n<section class="card">${parts}</section>`;
}

/** In place of a report, for a student who has an adjustment and no graded work. */
export function standingPage(title: string, possible: number, given: Standing, language: Language): string {
  const [words, standing] = [WORDS[language], shown(given)];
  const score = standing.earned === undefined ? undefined : { earned: standing.earned, possible };
  const body = `<header class="card">
${headline(harmless(title), score, words, standing)}
<p class="muted">${words.standing.notGraded}</p>
</header>
<main>${standingMarkup(standing, undefined, words)}</main>`;
  return page({
    language,
    title: harmless(score ? `${title}: ${scoreLabel(score)}` : title),
    styles: REPORT_STYLES,
    body,
  });
}
