import { basename } from "node:path";
import { groupBy } from "../../base/group-by.ts";
import { localise, type Language } from "../../base/language.ts";
import { counted } from "../../messages/counted.ts";
import type { Tab } from "../../model/plan.ts";
import { codeSection } from "../../report/html/code.ts";
import { itemMarkup, messageMarkup, preformatted } from "../../report/html/item.ts";
import type { Findings, Group, Member } from "./findings.ts";
import { itemName, percent, reportLink, text } from "./markup.ts";

const MAX_NAMED_ITEMS = 3;

/** The groups of one exercise, under headings of this level. */
export function groupSections(findings: Findings, language: Language, heading: string): string {
  const { groups, others } = findings;
  const cards = (kind: Group["kind"]): string =>
    groups
      .filter((group) => group.kind === kind)
      .map((group) => card(group, findings, language))
      .join("\n");
  const section = (title: string, body: string): string => body && `<${heading}>${title}</${heading}>\n${body}`;
  const loners = `<details class="card"><summary>${counted(others.length, "submission")} with a failure outside these groups</summary>${links(others)}</details>`;
  const none = `<p class="muted">No two submissions ${cards("suspect") ? "share another mistake" : "fail in the same way"}.</p>`;
  return [
    section("Check the spec", cards("suspect")),
    section("Shared mistakes", (cards("shared") || none) + (others.length > 0 ? loners : "")),
    section("Did not compile or finish", cards("stopped")),
  ].join("\n");
}

function card(group: Group, { exercise: { plan }, members }: Findings, language: Language): string {
  const tab = plan.tabs[group.tab] as Tab;
  const tabName = (index: number): string => text(localise(plan.tabs[index]?.name ?? "", language));
  const [first] = group.failures;
  const count = group.members.length;
  const title = first
    ? `${tabName(group.tab)}${tab.hidden ? " (hidden)" : ""}: ${group.example?.view.tabs[0]?.items[0]?.status ?? first.status}`
    : "Compilation error";
  const items = group.failures.slice(0, MAX_NAMED_ITEMS).map(({ item }) => itemName(tab, item, language));
  const more = group.failures.length - items.length;
  const fails = `${items.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
  const spread = [...groupBy(group.spreadsTo, ([, hit]) => hit)].map(([hit, tabs]) => {
    const names = tabs.map(([index]) => `<b>${tabName(index)}</b>`).join(", ");
    return `${hit === count ? "All" : hit} of them also fail${hit === 1 ? "s" : ""} ${names}.`;
  });
  const summary = {
    shared: `They fail ${fails} in the same way.`,
    suspect: `<b class="warn">Nearly everyone fails ${fails} in the same way: the spec may be the one that is wrong.</b>`,
    stopped: "",
  }[group.kind];
  const remarks = [summary, ...spread].filter(Boolean).join(" ");
  return `<section class="card group ${group.kind}">
<div class="head"><h4>${title}</h4><span><b>${counted(count, "submission")}</b> <span class="muted">${percent(count, members.length)}</span></span></div>
${remarks && `<p>${remarks}</p>`}${example(group, tab, basename(plan.file), language)}
<details><summary>Who</summary>${links(group.members)}</details>
</section>`;
}

function example({ example: found }: Group, tab: Tab, file: string, language: Language): string {
  if (!found) return "";
  const { member, view, item: index = -1, paste, isNew } = found;
  const item = view.tabs[0]?.items[0];
  const place = `${itemName(tab, index, language)}, ${text(file)}:${tab.items[index]?.line}`;
  const use = isNew ? "As a case to paste into the spec" : "As a case (the spec has it already)";
  return [
    item
      ? `<p class="label">Smallest failing call (${place})</p>${itemMarkup({ ...item, messages: [] }, view.words, true)}`
      : `<p class="label">For example</p>${view.messages.map(messageMarkup).join("")}`,
    paste ? `<p class="label">${use}</p><div class="paste">${preformatted(paste)}</div>` : "",
    `<details class="code"><summary>The code of ${text(member.name)}</summary>${codeSection({ ...view, replay: undefined }).markup}</details>`,
  ].join("\n");
}

function links(members: Member[]): string {
  return `<ul class="who">${members.map(({ name, report }) => `<li>${reportLink(report, name)}</li>`).join("")}</ul>`;
}
