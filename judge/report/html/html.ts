import { hasFailed, smallestFirst, type Score } from "../../model/result.ts";
import { digest, untoldAnnotations } from "../digest.ts";
import { scoreLabel, settingLabel, tabLabel, tabStatusLabel, verdictLabel } from "../labels.ts";
import type { Renderer, TabView, View } from "../view/view.ts";
import { codeSection, note, type Anchors } from "./code.ts";
import { escapeMarkup } from "./escape.ts";
import { itemMarkup, messageMarkup, preformatted, type Links } from "./item.ts";
import { page } from "./page.ts";
import { REPLAY_SCRIPT } from "./replay.ts";
import { headline, standingMarkup } from "./standing.ts";
import { REPORT_STYLES } from "./styles.ts";

const OPEN_FAILURES = 3;
const LINKED_ANNOTATIONS = 5;

export const html: Renderer = {
  listsCode: true,
  draw(view) {
    const code = codeSection(view);
    const tabs = view.tabs.toSorted((a, b) => Number(hasFailed(b)) - Number(hasFailed(a)));
    const steps = view.tabs.flatMap(({ items }) => smallestFirst(items).flatMap((item) => item.steps));
    const replayed = steps.find((step) => hasFailed(step) && step.call === view.replay?.call);
    const body = [
      header(view, tabs),
      `<main>${view.standing ? standingMarkup(view.standing, view.score, view.words) : ""}`,
      remarks(view, code.anchorOf),
      `<h2>${view.words.tabs}</h2>`,
      ...tabs.map((tab, index) => tabMarkup(tab, index, view, { anchorOf: code.anchorOf, replayed })),
      code.markup,
      "</main>",
      `<footer class="muted">${escapeMarkup(view.exercise)}, ${settingLabel(view)}</footer>`,
    ].join("\n");
    return page({
      language: view.language,
      title: `${view.title}: ${scoreLabel(scoreThatCounts(view))}`,
      styles: REPORT_STYLES,
      body,
      ...(view.replay && { script: REPLAY_SCRIPT }),
    });
  },
};

function scoreThatCounts({ score, standing }: View): Score {
  return { ...score, earned: standing?.earned ?? score.earned };
}

function header(view: View, tabs: TabView[]): string {
  const { words } = view;
  const score = scoreThatCounts(view);
  const links = tabs.map((tab, index) => {
    const [style, sign] = hasFailed(tab) ? ["bad", "✗"] : ["good", "✓"];
    return `<li><a class="${style}" href="#tab-${index + 1}">${sign} ${escapeMarkup(tab.name)}</a></li>`;
  });
  return `<header class="card">
${headline(view.title, score, words, view.standing)}
<p class="${hasFailed(view) ? "bad" : "good"}">${verdictLabel(view)}</p>
<progress aria-label="${words.score}" value="${score.earned}" max="${score.possible || 1}"></progress>
<nav aria-label="${words.tabs}"><ul>${links.join("")}</ul></nav>
</header>`;
}

/** The messages, links to the first annotations, and those annotations whose line is not listed. */
function remarks(view: View, anchorOf: Anchors): string {
  const notes = untoldAnnotations(view).flatMap((annotation, index) => {
    const { file, line, column, frame } = annotation;
    const anchor = anchorOf(file, line);
    const place = escapeMarkup(`${file}:${line}:${column}`);
    if (anchor === undefined) return [note(annotation, view.words, `${place} `), frame ? preformatted(frame) : ""];
    return index < LINKED_ANNOTATIONS ? [note(annotation, view.words, `<a href="#${anchor}">${place}</a> `)] : [];
  });
  const parts = [...view.messages.map(messageMarkup), ...notes];
  return parts.length > 0 ? `<section class="card">${parts.join("")}</section>` : "";
}

function tabMarkup(tab: TabView, index: number, { words }: View, links: Links): string {
  const failed = smallestFirst(tab.items);
  const skipped = tab.items.filter(({ status }) => status === "skipped");
  const passed = tab.items.filter(({ status }) => status === "correct");
  const open = [...digest([tab], OPEN_FAILURES).failures.map(({ item }) => item), skipped[0]];
  const items = [...failed, ...skipped, ...passed].map((item) => itemMarkup(item, words, open.includes(item), links));
  const notice = tab.redacted ? words.hiddenTab : tab.note;
  return `<details class="card tab" id="tab-${index + 1}"${hasFailed(tab) ? " open" : ""}>
<summary><h3>${escapeMarkup(tabLabel(tab, words))}</h3> <span class="${hasFailed(tab) ? "bad" : "good"}">${tabStatusLabel(tab, words)}</span>
<span class="tally">${words.passedOf(tab.passed, tab.total)} · ${words.score} ${scoreLabel(tab.score)}</span></summary>
${notice ? `<p class="muted">${notice}</p>` : ""}${items.join("\n")}</details>`;
}
