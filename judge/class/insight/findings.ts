import { kindOf } from "../../items/kinds.ts";
import type { Plan } from "../../model/plan.ts";
import { hasFailed, type ItemResult, type Result } from "../../model/result.ts";
import { shorten } from "../../report/view/shorten.ts";
import type { View } from "../../report/view/view.ts";
import type { Toolchain } from "../../run/toolchain.ts";
import type { Exercise } from "../gradebook/exercises.ts";
import type { Cell, Row, TabSummary } from "../gradebook/rows.ts";
import type { Store } from "../gradebook/store.ts";
import { distinctNames } from "../similarity/names.ts";
import { pacer, type Pause } from "../similarity/pace.ts";
import { findMistakes, type Mistake } from "./mistakes.ts";

/** Of each kind, and per exercise. */
const MAX_SHOWN = 20;
/** How many members are looked at for the smallest call. */
const MAX_SAMPLED = 8;
const MAX_PASTE_LENGTH = 20_000;
const ALLOWANCE = { text: 3000, list: 20, code: 12_000 };

/** A student whose submission has a result. */
export interface Member {
  name: string;
  status: string;
  report: string;
  key: string;
  tabs: TabSummary[];
}

export interface Group extends Omit<Mistake, "members"> {
  members: Member[];
  /** The member with the smallest failing call. The view has only that item, if the code compiled. */
  example?:
    | { member: Member; view: View; item: number | undefined; paste: string | undefined; isNew: boolean }
    | undefined;
}

/** What a class got wrong in one exercise. */
export interface Findings {
  exercise: Exercise;
  members: Member[];
  groups: Group[];
  /** Those who fail, and are in none of the groups. */
  others: Member[];
}

export async function study(
  rows: Row[],
  exercise: Exercise,
  column: number,
  store: Pick<Store, "result">,
  toolchain: Toolchain,
): Promise<Findings> {
  const pause = pacer();
  const nameOf = distinctNames(rows);
  const members = rows.flatMap((row): Member[] => {
    const { status, graded } = row.cells[column] as Cell;
    return graded ? [{ name: nameOf(row), status, ...graded }] : [];
  });
  const counts = { shared: 0, suspect: 0, stopped: 0 };
  const mistakes = (await findMistakes(members, pause)).filter(
    ({ kind, members: own }) => (own.length > 1 || kind === "stopped") && ++counts[kind] <= MAX_SHOWN,
  );
  const groups: Group[] = [];
  for (const mistake of mistakes) {
    const group = { ...mistake, members: mistake.members.map((index) => members[index] as Member) };
    groups.push({ ...group, example: await exampleOf(group, exercise.plan, store, toolchain, pause) });
  }
  const grouped = new Set(groups.flatMap((group) => group.members));
  return {
    exercise,
    members,
    groups,
    others: members.filter((each) => each.status !== "correct" && !grouped.has(each)),
  };
}

async function exampleOf(
  group: Group,
  plan: Plan,
  store: Pick<Store, "result">,
  toolchain: Toolchain,
  pause: Pause,
): Promise<Group["example"]> {
  // Somebody with no other bug makes the clearest example.
  const failures = ({ tabs }: Member): number => tabs.reduce((count, each) => count + each.failures.length, 0);
  const sampled = group.members.toSorted((a, b) => failures(a) - failures(b)).slice(0, MAX_SAMPLED);
  const results = new Map<Member, Result | undefined>();
  for (const member of sampled) {
    await pause();
    results.set(member, store.result(member.key));
  }
  const candidates = [...results].flatMap(([member, result]) => {
    if (!result) return [];
    if (group.failures.length === 0) return [{ member, result, size: 0 }];
    return (result.tabs[group.tab]?.items ?? []).flatMap((whole, index) => {
      const isIt = group.failures.some(
        ({ item, status }) => status === whole.status && (item === index || group.kind === "stopped"),
      );
      const item = { ...whole, steps: whole.steps.slice(0, whole.steps.findIndex(hasFailed) + 1) };
      return isIt ? [{ member, result, index, item, size: sizeOf(item) }] : [];
    });
  }) as { member: Member; result: Result; size: number; index?: number; item?: ItemResult }[];
  // A generated input was shrunk, and is not in the spec yet.
  const isInSpec = ({ item }: (typeof candidates)[number]): number => Number(!item?.example);
  const [best] = candidates.sort((a, b) => isInSpec(a) - isInSpec(b) || a.size - b.size);
  if (!best) return undefined;
  const { member, result, item, index } = best;
  const tabs = item ? result.tabs.slice(group.tab, group.tab + 1).map((each) => ({ ...each, items: [item] })) : [];
  const view = shorten({ ...result, annotations: [], tabs }, "staff", ALLOWANCE, Infinity) as View;
  const planned = plan.tabs[group.tab]?.items[index ?? -1];
  const isWorthPasting = item && planned && group.kind !== "suspect" && sizeOf(item) < MAX_PASTE_LENGTH;
  const example = isWorthPasting ? kindOf(planned).exampleOf(planned, item) : undefined;
  const paste =
    planned && example && (await (await import("./paste.ts")).pasteFor(plan, example, planned.options, toolchain));
  return { member, view, item: index, paste, isNew: item?.example !== undefined };
}

function sizeOf({ inputs, steps }: ItemResult): number {
  return [...inputs.map(({ text }) => text), ...steps.map(({ call }) => call)].join("").length;
}
