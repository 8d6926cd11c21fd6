import { localise } from "../../base/language.ts";
import { SITE_WORDS } from "../../messages/site.ts";
import { scoreLabel } from "../../report/labels.ts";
import { attemptsLabel } from "../contract/labels.ts";
import type { ExerciseSummary, SeriesView, Visit } from "../contract/views.ts";
import { sitePage, textMarkup, timeMarkup } from "./layout.ts";
import { termsMarkup } from "./terms.ts";

export function coursePage(visit: Visit, series: SeriesView[]): string {
  const words = SITE_WORDS[visit.language].course;
  const title = localise(visit.title, visit.language);
  const shown = series.filter(({ name, exercises }) => name !== undefined || exercises.length > 0);
  const unnamed = shown.length > 1 ? words.others : words.exercises;
  const hasTimes = shown.some(({ opens, deadline }) => (opens ?? deadline) !== undefined);
  const body = [
    `<h1>${textMarkup(title)}</h1>`,
    ...shown.map((each) => seriesMarkup(visit, each, localise(each.name ?? unnamed, visit.language))),
    shown.length === 0 ? `<p class="muted">${words.empty}</p>` : "",
    hasTimes ? `<p class="muted small">${textMarkup(words.zone(visit.timezone))}</p>` : "",
  ];
  return sitePage(visit, { title, body: body.join("\n") });
}

function isSolved({ hasCorrect, progress: { earned, possible } }: ExerciseSummary): boolean {
  return hasCorrect === true || (earned !== null && possible > 0 && earned >= possible);
}

function seriesMarkup(visit: Visit, series: SeriesView, name: string): string {
  const { course, terms } = SITE_WORDS[visit.language];
  const { exercises, attempts } = series;
  const limit = attempts ? `<li>${(attempts.isDaily ? terms.dailyAttempts : terms.attempts)(attempts.count)}</li>` : "";
  const solved = exercises.length > 0 ? course.solved(exercises.filter(isSolved).length, exercises.length) : "";
  const rows = exercises.map((exercise) => exerciseMarkup(visit, exercise));
  return `<section class="card series">
<header><h2>${textMarkup(name)}</h2><span class="muted">${solved}</span><ul class="facts">${termsMarkup(visit, series)}${limit}</ul></header>
${rows.length > 0 ? `<ul class="exercises">${rows.join("\n")}</ul>` : ""}
</section>`;
}

function exerciseMarkup(visit: Visit, exercise: ExerciseSummary): string {
  const { course, terms } = SITE_WORDS[visit.language];
  const { id, title, progress, submissions, extension } = exercise;
  const { earned, possible } = progress;
  const facts = [
    submissions > 0 && course.submissions(submissions),
    submissions > 0 && textMarkup(attemptsLabel(visit, progress)),
    extension !== undefined && terms.extended(timeMarkup(visit, extension)),
  ].filter(Boolean);
  const stage = isSolved(exercise) ? "solved" : submissions > 0 || earned !== null ? "begun" : "fresh";
  const score =
    earned === null
      ? `<span class="muted">${submissions > 0 ? course.noScore : course.notStarted}</span>`
      : `<progress aria-hidden="true" value="${earned}" max="${possible || 1}"></progress><b>${scoreLabel({ earned, possible })}</b>`;
  const address = `/exercises/${id.split("/").map(encodeURIComponent).join("/")}`;
  return `<li class="${stage}"><span class="stage" aria-hidden="true">${stage === "solved" ? "✓" : ""}</span>
<div><a href="${textMarkup(address)}">${textMarkup(localise(title, visit.language))}</a><ul class="facts">${facts.map((fact) => `<li>${fact}</li>`).join("")}</ul></div>
<span class="earned">${score}</span></li>`;
}
