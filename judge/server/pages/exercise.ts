import { localise } from "../../base/language.ts";
import { CODE_EXTENSIONS } from "../../base/sources.ts";
import { harmless } from "../../base/text.ts";
import { MAX_SUBMISSION_BYTES, MAX_SUBMISSION_FILES, TEST_NAME } from "../../compile/submission.ts";
import { SITE_WORDS } from "../../messages/site.ts";
import { escapeMarkup } from "../../report/html/escape.ts";
import { highlight } from "../../report/html/highlight.ts";
import { scoreLabel } from "../../report/labels.ts";
import { earnedLabel } from "../contract/labels.ts";
import type { ExerciseView, Visit } from "../contract/views.ts";
import type { WorkspaceData } from "../contract/workspace.ts";
import { sitePage, textMarkup } from "./layout.ts";
import { termsMarkup } from "./terms.ts";

const ACCEPTED = {
  bytes: MAX_SUBMISSION_BYTES,
  files: MAX_SUBMISSION_FILES,
  extensions: [...CODE_EXTENSIONS, ".json"],
  testName: TEST_NAME.source,
};

/** The script in ../browser brings it to life, and finds its parts by their ids. */
export function exercisePage(visit: Visit, view: ExerciseView): string {
  const { language, timezone, csrf } = visit;
  const words = SITE_WORDS[language].exercise;
  const title = localise(view.title, language);
  const { starter, earlier, progress } = view;
  const user = visit.user?.id ?? 0;
  const data: WorkspaceData = {
    language,
    timezone,
    csrf,
    starter,
    earlier,
    progress,
    exercise: view.id,
    user,
    accepted: ACCEPTED,
  };
  const switches = (["description", "report", "submissions"] as const).map(
    (pane, index) =>
      `<button id="show-${pane}" class="tab" aria-controls="${pane}" aria-pressed="${index === 0}">${words[pane]}</button>`,
  );
  const repeated = `<h2>${textMarkup(title)}</h2>`;
  const description = view.description.startsWith(repeated)
    ? view.description.slice(repeated.length)
    : view.description;
  const body = `${heading(visit, view, title)}
<div id="workspace" data-workspace="${escapeMarkup(JSON.stringify(data))}">
<div class="switches">${switches.join("")}</div>
<article id="description" class="pane shown prose" aria-label="${words.description}" tabindex="0">
${description.trim() || `<p class="muted">${words.noDescription}</p>`}
${providedMarkup(visit, view)}</article>
${bench(visit)}
<section id="report" class="pane" aria-label="${words.report}"><p class="empty">${words.noReport}</p></section>
<section id="submissions" class="pane" aria-label="${words.submissions}"><h2>${words.submissions}</h2><div id="history"></div></section>
</div>`;
  const formulas = description.includes('class="katex') ? ["formulas.css"] : [];
  return sitePage(visit, { title, body, assets: [...formulas, "exercise.js"], isWide: true });
}

function heading(visit: Visit, view: ExerciseView, title: string): string {
  const { terms, toCourse } = SITE_WORDS[visit.language];
  const { series, adjustment, progress } = view;
  const remarks = [
    adjustment?.score !== undefined &&
      terms.adjusted(scoreLabel({ earned: adjustment.score, possible: progress.possible })),
    adjustment?.comment && `${terms.comment} ${textMarkup(adjustment.comment)}`,
  ].filter(Boolean);
  const back = series.name === undefined ? toCourse : textMarkup(localise(series.name, visit.language));
  return `<div class="heading">
<div><a href="/">${back}</a><span class="muted" aria-hidden="true">/</span><h1>${textMarkup(title)}</h1></div>
<ul class="facts">${termsMarkup(visit, series, view.extension)}<li id="earned">${earnedLabel(visit, progress)}</li></ul>
${remarks.length > 0 ? `<p class="notice">${remarks.join(" ")}</p>` : ""}
</div>`;
}

function providedMarkup({ language }: Visit, { provided = {} }: ExerciseView): string {
  const files = Object.entries(provided).map(([file, text]) => {
    const summary = SITE_WORDS[language].exercise.provided(`<code>./${textMarkup(file)}</code>`);
    return `<details><summary>${summary}</summary><pre>${highlight(harmless(text)).join("\n")}</pre></details>`;
  });
  return files.join("");
}

function bench({ language }: Visit): string {
  const words = SITE_WORDS[language].exercise;
  return `<section id="bench" tabindex="-1" aria-label="${words.code}">
<div class="bar"><div id="files" role="group" aria-label="${words.files}"></div>
<div id="tools"><button id="restore" class="quiet" hidden>${words.restore}</button><button id="upload" class="quiet">${words.upload}</button><button id="reset" class="quiet">${words.reset}</button></div>
<input id="chosen" type="file" multiple hidden></div>
<div id="banner" role="status"></div>
<div id="editor"><noscript><p class="empty">${words.needsScript}</p></noscript></div>
<div class="bar foot"><div id="verdict" role="status"></div><span id="attempts" class="muted small"></span>
<button id="submit" class="primary" aria-keyshortcuts="Control+Enter">${words.submit}</button></div>
<p id="keys" class="muted small">${words.keys}</p>
</section>`;
}
