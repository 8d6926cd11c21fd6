import { LANGUAGES, type Localised } from "../../base/language.ts";
import { nearest } from "../../base/nearest.ts";
import { lintRules } from "../../compile/linter.ts";
import { CHECK_WORDS, type Words } from "../../messages/checks.ts";
import type { Construct, Options, Rule } from "../../model/plan.ts";
import { modulesOf } from "../../source/module.ts";
import { Definitions } from "../../source/rules/definitions.ts";
import type { SpecRule, SpecTab } from "../../spec/schema.ts";
import type { Context } from "../planning/context.ts";
import { inherit, nameOf } from "../planning/options.ts";
import { soleKey } from "../planning/sole-key.ts";
import { readConstruct } from "./constructs.ts";
import { RECOMMENDED } from "./recommended.ts";
import { titleOf } from "./words.ts";

const FORMS = ["forbid", "require", "lint"] as const;

export async function planRules(context: Context, { rules = [], points }: SpecTab, outer: Options): Promise<Rule[]> {
  const reference = new Definitions(context.reference ? modulesOf(context.reference) : []);
  const planned: Rule[] = [];
  for (const own of rules) {
    const form = soleKey(context, own, FORMS, "a rule");
    if (!form) continue;
    const { line } = context.findings.place(context.origins.nodeOf(own));
    const within = readList(context, own, "in", (path) => checkPath(path, context, reference) ?? [path]);
    const common = {
      kind: "rule",
      line,
      options: inherit(context, outer, own),
      within,
      isAdvice: points === 0,
    } as const;
    const named = (title: (words: Words) => string): Localised =>
      nameOf(own).name ?? Object.fromEntries(LANGUAGES.map((language) => [language, title(CHECK_WORDS[language])]));
    if (form === "lint") {
      planned.push({
        ...common,
        form,
        rules: await readLintRules(context, own),
        name: named((words) => titleOf(form, [], within, words)),
      });
    } else {
      const members = new Set(reference.all.flatMap(({ sort, names }) => (sort === "member" ? names : [])));
      const constructs = readList<Construct>(context, own, form, (text) => {
        const found = readConstruct(text, context, members);
        return "is" in found ? [found] : found;
      });
      planned.push({ ...common, form, constructs, name: named((words) => titleOf(form, constructs, within, words)) });
    }
  }
  return planned;
}

type Mistake = { message: string; remedy?: string | undefined };

/** One entry, or a list of them. */
function readList<Entry>(
  { findings, origins }: Context,
  own: SpecRule,
  key: "in" | (typeof FORMS)[number],
  read: (text: string) => Entry[] | Mistake,
): Entry[] {
  const texts = [own[key] ?? []].flat();
  const node = origins.nodeOf(own, key);
  if (own[key] !== undefined && texts.length === 0 && origins.isWhole(own)) findings.add(node, `"${key}" is empty`);
  return texts.flatMap((text, index) =>
    text.split(",").flatMap((part) => {
      const found = read(part.trim());
      const place = (node.kind === "sequence" && node.items[index]) || node;
      return Array.isArray(found) ? found : (findings.add(place, found.message, found.remedy) ?? []);
    }),
  );
}

function checkPath(path: string, { hasReference }: Context, reference: Definitions): Mistake | undefined {
  if (!/^[\p{ID_Continue}$]+(\.#?[\p{ID_Continue}$]+)?$/u.test(path))
    return { message: `"${path}" is not a name`, remedy: "Write such as mergeSort, Stack or Stack.push." };
  if (!hasReference || reference.find(path).length > 0) return undefined;
  const meant = nearest(
    path,
    reference.all.flatMap((each) =>
      each.sort === "member" ? `${reference.ownerOf(each)?.names[0]}.${each.names[0]}` : each.names,
    ),
  );
  return { message: `the reference does not define ${path}`, remedy: meant && `Did you mean ${meant}?` };
}

async function readLintRules(context: Context, own: SpecRule): Promise<string[]> {
  const known = [own.lint].flat().every((name) => name === "recommended") ? [] : await lintRules();
  const rules = readList(context, own, "lint", (text) => {
    if (text === "recommended") return RECOMMENDED;
    const name = text.replace(/^@typescript-eslint\//, "typescript/");
    const rule = known.find(({ scope, value }) => value === name || `${scope}/${value}` === name);
    if (rule?.needsTypes)
      return {
        message: `the rule ${text} needs type information, which the linter does not have`,
        remedy: "Leave it out.",
      };
    if (rule) return [`${rule.scope}/${rule.value}`];
    const meant = nearest(name, ["recommended", ...known.map(({ value }) => value)]);
    return {
      message: `oxlint has no rule "${text}"`,
      remedy: meant ? `Did you mean ${meant}?` : "Take one of its eslint, typescript, unicorn or oxc rules.",
    };
  });
  return [...new Set(rules)];
}
