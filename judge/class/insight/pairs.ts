import { localise, type Language } from "../../base/language.ts";
import { harmless } from "../../base/text.ts";
import { CLASS_WORDS } from "../../messages/class.ts";
import { WORDS } from "../../messages/report.ts";
import { highlight } from "../../report/html/highlight.ts";
import type { Course } from "../gradebook/exercises.ts";
import type { Pair } from "../similarity/pairs.ts";
import type { Marked } from "../similarity/passages.ts";
import { percent, reportLink, text } from "./markup.ts";

/** On the whole page. */
const MAX_SHOWN = 40;
/** Lines that stay in view around a passage. Comments and names are evidence too. */
const CONTEXT = 8;
/** Of the markup of one student's code. */
const MAX_LENGTH = 60_000;

/** The closest pairs of the whole course, side by side. */
export function pairSection(pairs: Pair[][], { exercises, isCourse }: Course, language: Language): string {
  const words = CLASS_WORDS[language].pairs;
  const all = pairs.flatMap((own, column) => own.map((pair) => ({ pair, column })));
  const shown = all
    .filter(({ pair }) => pair.code)
    .sort((a, b) => b.pair.similarity - a.pair.similarity)
    .slice(0, MAX_SHOWN);
  if (shown.length === 0) return `<p class="muted">${words.none} ${words.method}</p>`;
  const cards = shown.map(({ pair: { first, second, names, similarity, code }, column }, index) => {
    const sides = [first, second].map(({ cells }, side) => {
      const name = reportLink(cells[column]?.graded?.report ?? "", names[side] ?? "");
      return `<div class="side"><h3>${name}</h3>${listings(code?.[side] ?? [], language)}</div>`;
    });
    const exercise = isCourse ? `${text(localise(exercises[column]?.plan.title ?? "", language))}, ` : "";
    const who = words.both(`<b>${text(names[0])}</b>`, `<b>${text(names[1])}</b>`);
    return `<details class="card pair"${index === 0 ? " open" : ""}><summary>${who} <span class="tally">${exercise}${words.alike(percent(similarity, 1))}</span></summary><div class="sides">${sides.join("")}</div></details>`;
  });
  const rest = all.length - shown.length;
  return `<p>${words.caution}</p><p class="muted">${words.method} ${words.marks}</p>
${cards.join("\n")}${rest > 0 ? `\n<p class="muted">${words.more(rest)}</p>` : ""}`;
}

function listings(files: Marked[], language: Language): string {
  let room = MAX_LENGTH;
  const listed = files.map(({ file, text: source, passages }) => {
    if (room <= 0) return "";
    const lines = highlight(harmless(source.replaceAll("\r\n", "\n").replace(/\n$/, "")));
    const near = new Uint8Array(lines.length + 1);
    for (const line of passages.keys()) near.fill(1, Math.max(0, line - CONTEXT), line + CONTEXT + 1);
    let markup = "";
    let leftOut = 0;
    let current: number | undefined;
    const fold = (): string => (leftOut > 0 ? `<li class="fold">… ${WORDS[language].moreLines(leftOut)}</li>` : "");
    for (const [index, line] of lines.entries()) {
      if (!near[index + 1] || room <= 0) {
        leftOut++;
        continue;
      }
      const passage = passages.get(index + 1);
      const label = passage !== undefined && passage !== current ? ` data-passage="${passage}"` : "";
      const item = `${fold()}<li value="${index + 1}"${passage === undefined ? "" : ' class="same"'}${label}>${line}</li>`;
      markup += item;
      room -= item.length;
      current = passage ?? current;
      leftOut = 0;
    }
    return `<p class="label">${text(file)}</p><ol class="listing">${markup}${fold()}</ol>`;
  });
  return listed.join("") + (listed.includes("") ? `<p class="muted">${WORDS[language].codeLeftOut}</p>` : "");
}
