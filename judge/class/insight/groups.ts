import { basename } from "node:path";
import { groupBy } from "../../base/group-by.ts";
import { localise, type Language } from "../../base/language.ts";
import { CLASS_WORDS } from "../../messages/class.ts";
import type { Tab } from "../../model/plan.ts";
import { codeSection } from "../../report/html/code.ts";
import { itemMarkup, messageMarkup, preformatted } from "../../report/html/item.ts";
import type { Findings, Group, Member } from "./findings.ts";
import { itemName, percent, reportLink, text } from "./markup.ts";
import { titlesOf } from "./titles.ts";

const MAX_NAMED_ITEMS = 3;

/** The groups of one exercise, under headings of this level. */
export function groupSections(findings: Findings, language: Language, heading: string): string {
  const { groups, others } = findings;
  const words = CLASS_WORDS[language].groups;
  const titles = titlesOf(findings, language);
  const cards = (kind: Group["kind"]): string =>
    groups
      .filter((group) => group.kind === kind)
      .map((group) => card(group, titles.get(group) ?? "", findings, language))
      .join("\n");
  const section = (title: string, body: string): string => body && `<${heading}>${title}</${heading}>\n${body}`;
  const loners = `<details class="card"><summary>${words.others(others.length)}</summary>${links(others)}</details>`;
  const none = `<p class="muted">${cards("suspect") ? words.noOther : words.none}</p>`;
  return [
    section(words.suspect, cards("suspect")),
    section(words.shared, (cards("shared") || none) + (others.length > 0 ? loners : "")),
    section(words.stopped, cards("stopped")),
  ].join("\n");
}

function card(group: Group, title: string, { exercise: { plan }, members }: Findings, language: Language): string {
  const tab = plan.tabs[group.tab] as Tab;
  const tabName = (index: number): string => text(localise(plan.tabs[index]?.name ?? "", language));
  const { groups: words, submissions } = CLASS_WORDS[language];
  const count = group.members.length;
  const items = group.failures.slice(0, MAX_NAMED_ITEMS).map(({ item }) => itemName(tab, item, language));
  const more = group.failures.length - items.length;
  const fails = more > 0 ? words.andMore(items.join(", "), more) : items.join(", ");
  const spread = [...groupBy(group.spreadsTo, ([, hit]) => hit)].map(([hit, tabs]) => {
    const names = tabs.map(([index]) => `<b>${tabName(index)}</b>`).join(", ");
    return hit === count && count > 1 ? words.allAlsoFail(names) : words.alsoFail(hit, names);
  });
  const summary = {
    shared: words.failAlike(fails),
    suspect: `<b class="warn">${words.allFailAlike(fails)}</b>`,
    stopped: "",
  }[group.kind];
  const remarks = [summary, ...spread].filter(Boolean).join(" ");
  return `<section class="card group ${group.kind}">
<div class="head"><h4>${title}</h4><span><b>${submissions(count)}</b> <span class="muted">${percent(count, members.length)}</span></span></div>
${remarks && `<p>${remarks}</p>`}${example(group, tab, basename(plan.file), language)}
<details><summary>${words.who}</summary>${links(group.members)}</details>
</section>`;
}

function example({ example: found }: Group, tab: Tab, file: string, language: Language): string {
  if (!found) return "";
  const { member, view, item: index = -1, paste, isNew } = found;
  const words = CLASS_WORDS[language].groups;
  const item = view.tabs[0]?.items[0];
  const place = `${itemName(tab, index, language)}, ${text(file)}:${tab.items[index]?.line}`;
  const use = isNew ? words.newCase : words.knownCase;
  return [
    item
      ? `<p class="label">${words.smallest} (${place})</p>${itemMarkup({ ...item, messages: [] }, view.words, true)}`
      : `<p class="label">${words.example}</p>${view.messages.map(messageMarkup).join("")}`,
    paste ? `<p class="label">${use}</p><div class="paste">${preformatted(paste)}</div>` : "",
    `<details class="code"><summary>${words.codeOf(text(member.name))}</summary>${codeSection({ ...view, replay: undefined }).markup}</details>`,
  ].join("\n");
}

function links(members: Member[]): string {
  return `<ul class="who">${members.map(({ name, report }) => `<li>${reportLink(report, name)}</li>`).join("")}</ul>`;
}
