import type { Result } from "../../model/result.ts";
import { settingLabel } from "../labels.ts";
import type { Renderer, View } from "../view/view.ts";
import { safeToLog } from "./commands.ts";
import { FAILURES, paragraphs, type Pen, plainPen } from "./pen.ts";
import { remarkBlocks, scoreLines, submissionBlocks, tabLines } from "./summary.ts";

/** Loads the diff library only for a result with failures, and the colours only when they are wanted. */
export async function textRenderer(result: Result, colour: boolean): Promise<Renderer> {
  const failed = result.tabs.some(({ passed, total }) => passed < total);
  const findings = failed ? await import("./findings.ts") : undefined;
  const paint = colour ? (await import("picocolors")).default.createColors(true) : undefined;
  return {
    draw(view, { env }) {
      const pen = paint ? { words: view.words, paint } : plainPen(view.words);
      return safeToLog(textOf(view, findings?.findingBlocks(view.tabs, FAILURES, pen) ?? [], pen), env);
    },
  };
}

export function textOf(view: View, findings: string[][], pen: Pen): string {
  const { paint } = pen;
  const lines = paragraphs([
    [`${paint.bold(view.title)} ${paint.dim(`(${settingLabel(view)})`)}`],
    tabLines(view, pen),
    ...findings,
    ...remarkBlocks(view, pen),
    ...submissionBlocks(view, pen),
    scoreLines(view, pen),
  ]);
  return `${lines.join("\n")}\n`;
}
