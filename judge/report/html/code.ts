import { groupBy } from "../../base/group-by.ts";
import type { Words } from "../../messages/report.ts";
import { lineLabel } from "../labels.ts";
import type { AnnotationView, View } from "../view/view.ts";
import { escapeMarkup, proseMarkup } from "./escape.ts";
import { highlight } from "./highlight.ts";
import { replayMarkup } from "./replay.ts";

/** The id of a line in the listing, if something on the page refers to it. */
export type Anchors = (file: string, line: number) => string | undefined;

/** The submission's files with each annotation under its line, and beside them the run to step through. */
export function codeSection(view: View): { markup: string; anchorOf: Anchors } {
  const { words, listings, annotations, replay } = view;
  const anchors = new Map<string, string>();
  const notesOn = groupBy(annotations, lineLabel);
  const ran = new Set(replay?.moments.map(lineLabel));
  const files = listings.map(({ file, text }, fileIndex) => {
    const lines = highlight(text.replace(/\n$/, "")).map((line, index) => {
      const label = lineLabel({ file, line: index + 1 });
      const notes = notesOn.get(label) ?? [];
      if (notes.length === 0 && !ran.has(label)) return `<li>${line}</li>`;
      const anchor = `code-${fileIndex + 1}-${index + 1}`;
      anchors.set(label, anchor);
      const style = notes.some(({ isCause }) => isCause) ? ' class="faulty"' : "";
      return `<li id="${anchor}"${style}>${line}${notes.map((annotation) => note(annotation, words)).join("")}</li>`;
    });
    return `<section class="card file"><h3>${escapeMarkup(file)}</h3><ol class="listing">${lines.join("")}</ol></section>`;
  });
  if (view.codeLeftOut) files.push(`<p class="muted">${words.codeLeftOut}</p>`);
  const anchorOf: Anchors = (file, line) => anchors.get(lineLabel({ file, line }));
  const listed = files.join("\n");
  const body = replay
    ? `<div class="stepping">${replayMarkup(replay, anchorOf, words)}<div>${listed}</div></div>`
    : listed;
  return { markup: body && `<h2>${words.code}</h2>\n${body}`, anchorOf };
}

/** `place` is markup that goes before the text. */
export function note({ type, text, isCause, isOfItem }: AnnotationView, words: Words, place = ""): string {
  const said = isCause
    ? proseMarkup(text)
    : `<b>${words.annotation[type]}:</b> ${(isOfItem ? proseMarkup : escapeMarkup)(text)}`;
  return `<p class="note ${type}">${place}${said}</p>`;
}
