import type { RenderOptions } from "../view/view.ts";

/**
 * Breaks up what GitHub Actions would read as a workflow command: `::` first on a line, and `##[` anywhere. The
 * separators are visible, and characters outside ASCII count as absent, since a comparison by locale may skip them.
 */
export function withoutCommands(text: string): string {
  return text.replace(/^([^!-~\n]*)(?=:[^ -~\n]*:)/gm, "$1| ").replace(/#[^ -~\n]*#[^ -~\n]*(?=\[)/g, "$& ");
}

/** Leaves text as it is, except inside GitHub Actions. */
export function safeToLog(text: string, env: RenderOptions["env"]): string {
  return env?.GITHUB_ACTIONS === "true" ? withoutCommands(text) : text;
}
