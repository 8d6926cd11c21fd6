import type { Words } from "../../messages/report.ts";
import type { AnnotationView, View } from "../view/view.ts";
import { escapeMarkup } from "./escape.ts";
import { highlight } from "./highlight.ts";

/** The submission's files with each annotation under its line, and the anchor of each annotation that is in them. */
export function codeSection(view: View): { markup: string; anchors: Map<AnnotationView, string> } {
  const { words, listings, annotations } = view;
  const anchors = new Map<AnnotationView, string>();
  const files = listings.map(({ file, text }, fileIndex) => {
    const byLine = new Map<number, AnnotationView[]>();
    for (const annotation of annotations.filter((each) => each.file === file)) {
      byLine.set(annotation.line, [...(byLine.get(annotation.line) ?? []), annotation]);
    }
    const lines = highlight(text.replace(/\n$/, "")).map((line, index) => {
      const notes = byLine.get(index + 1);
      if (!notes) return `<li>${line}</li>`;
      const anchor = `code-${fileIndex + 1}-${index + 1}`;
      for (const annotation of notes) anchors.set(annotation, anchor);
      return `<li id="${anchor}">${line}${notes.map((annotation) => note(annotation, words)).join("")}</li>`;
    });
    return `<section class="card file"><h3>${escapeMarkup(file)}</h3><ol class="listing">${lines.join("")}</ol></section>`;
  });
  if (view.codeLeftOut) files.push(`<p class="muted">${words.codeLeftOut}</p>`);
  return { markup: files.length > 0 ? `<h2>${words.code}</h2>\n${files.join("\n")}` : "", anchors };
}

/** `place` is markup that goes before the text. */
export function note({ type, text }: AnnotationView, words: Words, place = ""): string {
  return `<p class="note ${type}">${place}<b>${words.annotation[type]}:</b> ${escapeMarkup(text)}</p>`;
}
