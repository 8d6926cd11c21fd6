import type { Words } from "../../messages/report.ts";
import type { Replay, Variable } from "../../model/result.ts";
import { escapeMarkup } from "./escape.ts";

export function variablesMarkup(values: readonly Variable[], before: readonly Variable[] = values): string {
  const rows = values.map(([name, value]) => {
    const isNew = !before.some((old) => old[0] === name && old[1] === value);
    return `<dt>${escapeMarkup(name)}</dt><dd${isNew ? ' class="new"' : ""}>${escapeMarkup(value)}</dd>`;
  });
  return `<dl class="variables">${rows.join("")}</dl>`;
}

/** All moments are in the page, and its script shows one. `anchorOf` gives the id of a line that is listed. */
export function replayMarkup(
  { call, moments }: Replay,
  anchorOf: (file: string, line: number) => string | undefined,
  { replay: words, stepsLeftOut }: Words,
): string {
  const panels = moments.map(({ file, line, values, leftOut }, index) => {
    const gap = leftOut ? `<p class="muted">${stepsLeftOut(leftOut)}</p>` : "";
    const shown =
      values.length > 0
        ? variablesMarkup(values, moments[index - 1]?.values)
        : `<p class="muted">${words.noValues}</p>`;
    const heading = `<p><b>${words.step} ${index + 1}/${moments.length}.</b> ${words.before(line)}:</p>`;
    return `<div data-line="${anchorOf(file, line) ?? ""}"${index > 0 ? " hidden" : ""}>${gap}${heading}${shown}</div>`;
  });
  return `<section class="card" id="replay" tabindex="-1" aria-labelledby="replay-title">
<h3 id="replay-title">${words.title}</h3><pre class="call failed">${escapeMarkup(call)}</pre>
<div class="controls"><button data-move="-1">← ${words.previous}</button><button data-move="1">${words.next} →</button><button data-marked hidden>${words.marked}</button>
<input type="range" min="0" max="${moments.length - 1}" value="0" aria-label="${words.step}"></div>
<p class="muted keys">${words.keys}</p><div class="moments" aria-live="polite">${panels.join("")}</div></section>`;
}

export const REPLAY_SCRIPT = `
const replay = document.getElementById("replay");
const slider = replay.querySelector("input");
const moments = [...replay.querySelector(".moments").children];
const lineOf = (moment) => document.getElementById(moment.dataset.line);
const marked = moments.flatMap((moment, index) => (lineOf(moment)?.classList.contains("faulty") ? [index] : []));
function show(wanted, scrolls = true) {
  slider.value = wanted;
  const index = Number(slider.value);
  moments.forEach((moment, at) => (moment.hidden = at !== index));
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = lineOf(moments[index]);
  line?.setAttribute("aria-current", "step");
  if (scrolls) line?.scrollIntoView({ block: "nearest" });
}
const now = () => Number(slider.value);
slider.addEventListener("input", () => show(now()));
for (const button of replay.querySelectorAll("[data-move]"))
  button.addEventListener("click", () => show(now() + Number(button.dataset.move)));
const toMarked = replay.querySelector("[data-marked]");
toMarked.hidden = marked.length === 0;
toMarked.addEventListener("click", () => show(marked.find((index) => index > now()) ?? marked[0]));
replay.addEventListener("keydown", (event) => {
  const wanted = { ArrowLeft: now() - 1, ArrowRight: now() + 1, Home: 0, End: moments.length - 1 }[event.key];
  if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(wanted);
});
show(0, false);
`;
