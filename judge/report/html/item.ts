import { clip } from "../../base/text.ts";
import type { Words } from "../../messages/report.ts";
import { hasFailed, type ChannelResult, type Message, type StepResult } from "../../model/result.ts";
import { channelLabel, inputLabel } from "../labels.ts";
import type { ItemView } from "../view/view.ts";
import { comparison } from "./comparison.ts";
import { escapeMarkup } from "./escape.ts";

const PREVIEW_LENGTH = 80;

export function itemMarkup(item: ItemView, words: Words, open: boolean): string {
  const { status, steps } = item;
  const [style, sign] = status === "correct" ? ["good", "✓"] : status === "skipped" ? ["warn", "↓"] : ["bad", "✗"];
  const call = clip((steps.find(hasFailed) ?? steps.at(-1))?.call ?? "", PREVIEW_LENGTH);
  const preview = item.label.includes(call) ? "" : ` <code>${escapeMarkup(call)}</code>`;
  const summary = `<span class="${style}">${sign} ${escapeMarkup(item.label)}: ${words.status[status]}</span>`;
  const parts = [
    ...item.inputs.map((input) => labelled(inputLabel(input, words), input.text || words.nothing)),
    ...steps.map((step) => stepMarkup(step, words, status === "skipped")),
    ...item.messages.map(messageMarkup),
  ];
  return `<details class="item"${open ? " open" : ""}><summary>${summary}${preview}</summary>${parts.join("")}</details>`;
}

function stepMarkup(step: StepResult, words: Words, itemSkipped: boolean): string {
  const call = escapeMarkup(step.program ? `$ ${step.call}` : step.call);
  const outcome = (test: ChannelResult): string => {
    if (!test.accepted) return comparison(test, words);
    return test.actual === "" ? "" : labelled(channelLabel(test, words), test.actual);
  };
  return [
    `<pre class="call${hasFailed(step) ? " failed" : ""}">${call}</pre>`,
    step.status === "skipped" && !itemSkipped ? `<p class="label">${words.status.skipped}</p>` : "",
    ...step.channels.map(outcome),
    ...step.messages.map(messageMarkup),
  ].join("");
}

export function messageMarkup({ text, code }: Message): string {
  const prose = escapeMarkup(text).replace(/`([^`\n]+)`/g, "<code>$1</code>");
  return `<p class="message">${prose}</p>${code === undefined ? "" : preformatted(code)}`;
}

function labelled(label: string, text: string): string {
  return `<p class="label">${escapeMarkup(label)}</p>${preformatted(text)}`;
}

/** A browser drops one newline after `<pre>`, which must not be one of the text's own. */
export function preformatted(text: string): string {
  return `<pre>\n${escapeMarkup(text)}</pre>`;
}
