import { spellings } from "../../base/names.ts";
import { Positions } from "../../base/positions.ts";
import { clip, harmless } from "../../base/text.ts";
import { hasFailed, type Annotation } from "../../model/result.ts";
import { bindingsOfModule } from "../../source/declarations.ts";
import { parseModule } from "../../source/module.ts";
import { digest, type Failure } from "../digest.ts";
import { placeLabel, scoreLabel, tabLabel, tallyLabel, verdictLabel } from "../labels.ts";
import { withoutCommands } from "../text/commands.ts";
import { findingBlocks } from "../text/findings.ts";
import { itemLines } from "../text/item.ts";
import { plainPen } from "../text/pen.ts";
import { textOf } from "../text/text.ts";
import type { Listing, Renderer, RenderOptions, View } from "../view/view.ts";
import { repositoryPath } from "./paths.ts";

const PER_LEVEL = 10;
const MESSAGE_BYTES = 4096;
const LEVELS = { error: "error", warning: "warning", info: "notice" };

type Place = Partial<Pick<Annotation, "file" | "line" | "column">>;
type Remark = Place & Pick<Annotation, "type" | "text"> & { title?: string };

/** A log that holds no workflow command, and then the annotations. */
export const github: Renderer = {
  listsCode: true,
  draw(view, options) {
    const pen = plainPen(view.words);
    const log = withoutCommands(textOf(view, findingBlocks(view.tabs, PER_LEVEL, pen), pen));
    const counts = { error: 0, warning: 0, info: 0 };
    const remarks = remarksOf(view).filter(({ type }) => ++counts[type] <= PER_LEVEL);
    return log + remarks.map((remark) => command(remark, view, options)).join("");
  },
};

function remarksOf(view: View): Remark[] {
  const { words } = view;
  const failures = digest(view.tabs, PER_LEVEL).failures.map((failure): Remark => {
    const { tab, item, alike } = failure;
    const title = `${placeLabel(tab, item, words)}: ${words.status[item.status]}`;
    const text = [...itemLines(item, plainPen(words)), ...(alike > 0 ? ["", `(${words.alike(alike)})`] : [])].join(
      "\n",
    );
    return { type: "error", title, text, ...placeOf(failure, view.listings) };
  });
  const hidden = view.tabs.filter((tab) => tab.redacted && hasFailed(tab));
  const remarks: Remark[] = [
    // A failure stands on its faulty line, and tells of it.
    ...view.annotations.filter(({ isCause }) => !isCause || view.status === "compilation error"),
    ...failures,
    ...hidden.map((tab): Remark => ({ type: "error", title: tabLabel(tab, words), text: tallyLabel(tab, words) })),
  ];
  const unexplained = hasFailed(view) && !remarks.some(({ type }) => type === "error");
  const title = `${view.title}: ${scoreLabel(view.score)}`;
  return [{ type: unexplained ? "error" : "info", title, text: verdictLabel(view) }, ...remarks];
}

/** The faulty line, the top of the failure's stack, or else the declaration of what it calls. */
function placeOf({ item }: Failure, listings: Listing[]): Place {
  const step = item.steps.find(hasFailed);
  if (step?.cause) return { file: step.cause.file, line: step.cause.line, column: step.cause.column };
  if (listings.some(({ file }) => file === step?.thrownAt?.file)) return step?.thrownAt ?? {};
  for (const name of step?.uses?.flatMap(spellings) ?? []) {
    for (const { file, text } of listings) {
      const node = bindingsOfModule(parseModule(file, text)).find(
        (each) => each.name === name && typeof each.node !== "string",
      )?.node;
      if (typeof node === "object") return { file, line: new Positions(file, text).place(node.start).line };
    }
  }
  return {};
}

function command(remark: Remark, view: View, options: RenderOptions): string {
  const { type, title, line, column, text } = remark;
  const files = view.listings.map(({ file }) => file);
  const file = type === "info" && remark.file === undefined ? undefined : repositoryPath(remark.file, files, options);
  const properties = Object.entries({ file, line, col: column, title }).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return [
      `${key}=${escapeData(harmless(String(value)))
        .replaceAll(":", "%3A")
        .replaceAll(",", "%2C")}`,
    ];
  });
  return `::${LEVELS[type]} ${properties.join(",")}::${escapeData(text)}\n`;
}

/** The runner prints a message again once it has unescaped it, so that must hold no command either. */
function escapeData(text: string, length = MESSAGE_BYTES): string {
  const shown = withoutCommands(clip(text, length));
  const escaped = shown.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A");
  return Buffer.byteLength(escaped) <= MESSAGE_BYTES ? escaped : escapeData(text, Math.floor(length * 0.8));
}
