import { SITE_WORDS } from "../../messages/site.ts";
import type { WorkspaceData } from "../contract/workspace.ts";
import { byId } from "./dom.ts";

export const page = JSON.parse(byId("workspace").dataset["workspace"] ?? "") as WorkspaceData;
export const words = SITE_WORDS[page.language];

const PANES = ["description", "report", "submissions"] as const;

/** A narrow window shows them all, one below the other. */
export function showPane(wanted: (typeof PANES)[number]): void {
  for (const pane of PANES) {
    byId(pane).classList.toggle("shown", pane === wanted);
    byId(`show-${pane}`).ariaPressed = String(pane === wanted);
  }
}

export function connectPanes(): void {
  for (const pane of PANES) byId(`show-${pane}`).addEventListener("click", () => showPane(pane));
}
