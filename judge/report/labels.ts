import type { Words } from "../messages/report.ts";
import type { Annotation, ChannelResult, Input, Score } from "../model/result.ts";
import type { ItemView, TabView, View } from "./view/view.ts";

/** Two decimals at most, and never rounded up to full marks. */
export function scoreLabel({ earned, possible }: Score): string {
  const rounded = (points: number): number => Number(points.toFixed(2));
  const looksFull = earned > 0 && earned < possible - 1e-9 && rounded(earned) === rounded(possible);
  return `${rounded(looksFull ? Math.max(0, earned - 0.01) : earned)}/${rounded(possible)}`;
}

export function tabLabel(tab: TabView, words: Words): string {
  return tab.hidden ? `${tab.name} (${words.hidden})` : tab.name;
}

export function tabStatusLabel(tab: TabView, words: Words): string {
  if (tab.items.length > 0 && tab.items.every(({ status }) => status === "skipped")) return words.status.skipped;
  return tab.redacted && tab.status !== "correct" ? words.notPassed : words.status[tab.status];
}

/** A tab's count and score. */
export function tallyLabel(tab: TabView, words: Words): string {
  return `${words.passedOf(tab.passed, tab.total)}. ${words.score}: ${scoreLabel(tab.score)}.`;
}

export function placeLabel(tab: TabView, item: ItemView, words: Words): string {
  return `${tabLabel(tab, words)} › ${item.label}`;
}

export function lineLabel({ file, line }: Pick<Annotation, "file" | "line">): string {
  return `${file}:${line}`;
}

export function settingLabel({ words, seed, isolation }: View): string {
  return `${words.seed} ${seed}, ${words.isolation} ${isolation}`;
}

export function channelLabel({ channel, name }: ChannelResult, words: Words): string {
  return name ? `${words.channel[channel]} ${name}` : words.channel[channel];
}

export function inputLabel({ kind, name }: Input, words: Words): string {
  return kind === "file" && name ? `${words.input.file} ${name}` : words.input[kind];
}

/** The whole result in one short line. */
export function verdictLabel({ tabs, status, words }: View): string {
  const passed = tabs.reduce((sum, tab) => sum + tab.passed, 0);
  const total = tabs.reduce((sum, tab) => sum + tab.total, 0);
  const hidden = tabs.filter((tab) => tab.hidden && tab.status !== "correct").length;
  const verdict = `${words.status[status]}: ${words.passedOf(passed, total)}`;
  return hidden > 0 && status !== "compilation error" ? `${verdict}, ${words.hiddenFailed(hidden)}` : verdict;
}
