import { groupBy } from "../../base/group-by.ts";
import type { Language } from "../../base/language.ts";
import { CLASS_WORDS, type ClassWords } from "../../messages/class.ts";
import type { Tab } from "../../model/plan.ts";
import { hasFailed } from "../../model/result.ts";
import type { Findings, Group } from "./findings.ts";
import { itemName, tabName, text } from "./markup.ts";

const MAX_CODE_LENGTH = 60;

/** For each group a title, as markup, that no other group of the exercise has. */
export function titlesOf({ groups, exercise: { plan } }: Findings, language: Language): Map<Group, string> {
  const words = CLASS_WORDS[language];
  const titleOf = (group: Group): string => {
    const [first] = group.failures;
    const tab = plan.tabs[group.tab] as Tab;
    if (!first) return words.groups.doesNotCompile;
    if (group.kind === "stopped") return `${tabName(tab, language)}: ${words.status[first.status]}`;
    const item = itemName(tab, group.example?.item ?? first.item, language);
    const symptom = symptomOf(group, item, words.groups);
    const name = tabName(tab, language);
    return symptom.startsWith(`<code>${name}(`) ? symptom : `${name}: ${symptom}`;
  };
  return new Map(
    [...groupBy(groups, titleOf)].flatMap(([title, same]) =>
      same.map((group, index): [Group, string] => [
        group,
        same.length === 1 ? title : `${title} (${words.groups.way(index + 1, same.length)})`,
      ]),
    ),
  );
}

/** What the smallest failing call does. */
function symptomOf({ example }: Group, itemLabel: string, words: ClassWords["groups"]): string {
  const item = example?.view.tabs[0]?.items[0];
  const step = item?.steps.find(hasFailed);
  if (!item || !step) return words.fails(itemLabel);
  const code = (raw: string): string => `<code>${text(raw.trim().replace(/\s*\n\s*/g, " ↵ "), MAX_CODE_LENGTH)}</code>`;
  const stdin = item.inputs.find(({ kind }) => kind === "stdin")?.text.trim();
  const subject = step.program
    ? stdin
      ? words.input(code(stdin))
      : itemLabel
    : step.call
      ? code(step.call)
      : itemLabel;
  const { channel, actual = "" } = step.channels.find(({ accepted }) => !accepted) ?? {};
  const said = (): string => {
    // All exceptions count as one result, so the title names none.
    if (step.channels.some((each) => each.channel === "exception" && !each.accepted && each.actual))
      return words.throws(subject);
    if (step.status !== "wrong" && channel !== "exit") return words.fails(subject);
    if (channel === "exception") return words.doesNotThrow(subject);
    if (channel === "stdout") return actual ? words.prints(subject, code(actual)) : words.printsNothing(subject);
    if (channel === "exit") return words.exits(subject, text(actual));
    return (channel === "value" || channel === "type") && actual
      ? words.gives(subject, code(actual))
      : words.fails(subject);
  };
  // A generated input was shrunk for one member only.
  return example?.isNew ? `${said()} <small class="muted">(${words.oneExample})</small>` : said();
}
