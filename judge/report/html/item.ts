import { clip } from "../../base/text.ts";
import type { Words } from "../../messages/report.ts";
import { hasFailed, type ChannelResult, type Message } from "../../model/result.ts";
import { channelLabel, inputLabel, lineLabel } from "../labels.ts";
import type { CauseView, ItemView, StepView } from "../view/view.ts";
import type { Anchors } from "./code.ts";
import { comparison } from "./comparison.ts";
import { escapeMarkup, proseMarkup } from "./escape.ts";
import { variablesMarkup } from "./replay.ts";

const PREVIEW_LENGTH = 80;

/** What an item may link to. */
export interface Links {
  anchorOf: Anchors;
  /** The step that can be stepped through. */
  replayed: StepView | undefined;
}

const NO_LINKS: Links = { anchorOf: () => undefined, replayed: undefined };

export function itemMarkup(item: ItemView, words: Words, open: boolean, links: Links = NO_LINKS): string {
  const { status, steps } = item;
  const [style, sign] = status === "correct" ? ["good", "✓"] : status === "skipped" ? ["warn", "↓"] : ["bad", "✗"];
  const call = clip((steps.find(hasFailed) ?? steps.at(-1))?.call ?? "", PREVIEW_LENGTH);
  const preview = item.label.includes(call) ? "" : ` <code>${escapeMarkup(call)}</code>`;
  const summary = `<span class="${style}">${sign} ${escapeMarkup(item.label)}: ${words.status[status]}</span>`;
  const parts = [
    ...item.inputs.map((input) => labelled(inputLabel(input, words), input.text || words.nothing)),
    ...steps.map((step) => stepMarkup(step, words, status === "skipped", links)),
    ...item.messages.map(messageMarkup),
  ];
  return `<details class="item"${open ? " open" : ""}><summary>${summary}${preview}</summary>${parts.join("")}</details>`;
}

function stepMarkup(step: StepView, words: Words, itemSkipped: boolean, links: Links): string {
  const call = escapeMarkup(step.program ? `$ ${step.call}` : step.call);
  const outcome = (test: ChannelResult): string => {
    if (!test.accepted) return comparison(test, words);
    return test.actual === "" ? "" : labelled(channelLabel(test, words), test.actual);
  };
  return [
    call && `<pre class="call${hasFailed(step) ? " failed" : ""}">${call}</pre>`,
    step.status === "skipped" && !itemSkipped ? `<p class="label">${words.status.skipped}</p>` : "",
    ...step.channels.map(outcome),
    ...step.messages.map(messageMarkup),
    step.cause && step.status !== "skipped" ? causeMarkup(step.cause, links.anchorOf, words) : "",
    step === links.replayed ? `<p><a href="#replay">${words.replay.link}</a></p>` : "",
  ].join("");
}

function causeMarkup(cause: CauseView, anchorOf: Anchors, words: Words): string {
  const { file, line, text, frame, values = [], fix } = cause;
  const [anchor, label] = [anchorOf(file, line), escapeMarkup(lineLabel(cause))];
  return [
    `<div class="cause"><p class="message">${anchor ? `<a href="#${anchor}">${label}</a>` : label}: ${proseMarkup(text)}</p>`,
    frame ? preformatted(frame) : "",
    values.length > 0 ? `<p class="label">${words.lastValues(line)}</p>${variablesMarkup(values)}` : "",
    fix ? messageMarkup({ text: `${words.fix}: ${fix}` }) : "",
    "</div>",
  ].join("");
}

export function messageMarkup({ text, code }: Message): string {
  return `<p class="message">${proseMarkup(text)}</p>${code === undefined ? "" : preformatted(code)}`;
}

function labelled(label: string, text: string): string {
  return `<p class="label">${escapeMarkup(label)}</p>${preformatted(text)}`;
}

/** A browser drops one newline after `<pre>`, which must not be one of the text's own. */
export function preformatted(text: string): string {
  return `<pre>\n${escapeMarkup(text)}</pre>`;
}
