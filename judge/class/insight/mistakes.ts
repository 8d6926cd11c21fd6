import { groupBy } from "../../base/group-by.ts";
import type { Status } from "../../model/result.ts";
import type { Failure, TabSummary } from "../gradebook/rows.ts";
import { pacer, type Pause } from "../similarity/pace.ts";

/** Submissions that fail in the same way. Members and tabs are indexes. */
export interface Mistake {
  /** `suspect` is what nearly everybody does, and `stopped` is a limit or code that does not compile. */
  kind: "shared" | "suspect" | "stopped";
  members: number[];
  tab: number;
  failures: Failure[];
  /** Other tabs that members fail because of it, and how many do. */
  spreadsTo: Map<number, number>;
}

export interface Entrant {
  status: string;
  tabs: TabSummary[];
}

const NEARLY_ALL = 0.8;
const MIN_SUSPECTS = 3;
/** An overlap of two groups that is less likely than this is taken to have a cause. */
const CHANCE = 0.05;
const LIMITS: Status[] = ["time limit exceeded", "memory limit exceeded", "output limit exceeded"];

const symptomOf = ({ item, status, behaviour }: Failure): string => `${item} ${status} ${behaviour}`;

/**
 * Groups by tab, so that a student with bugs in two functions is in two groups. A group that follows from one in
 * an earlier tab, as when a function calls a faulty helper, is folded into that. The largest come first.
 */
export async function findMistakes(entrants: Entrant[], pause: Pause = pacer()): Promise<Mistake[]> {
  const all = [...entrants.keys()];
  const refused = all.filter((member) => entrants[member]?.status === "compilation error");
  const ran = all.filter((member) => entrants[member]?.status !== "compilation error");
  const found: Mistake[] = [];
  for (let tab = 0; tab < (entrants[0]?.tabs.length ?? 0); tab++) {
    await pause();
    const byOutcome = groupBy(ran, (member) => entrants[member]?.tabs[tab] as TabSummary);
    const suspects = findSuspects(byOutcome, tab);
    const known = new Set(suspects.flatMap(({ failures }) => failures.map(symptomOf)));
    const earlier = [...found];
    for (const mistake of [...suspects, ...groupTab(byOutcome, known, tab)]) {
      await pause();
      const members = unexplained(mistake, earlier, ran.length);
      if (members.length > 0) found.push({ ...mistake, members });
    }
  }
  if (refused.length > 0) found.push(mistakeOf("stopped", refused, 0, []));
  return found.sort((a, b) => b.members.length - a.members.length);
}

function mistakeOf(kind: Mistake["kind"], members: number[], tab: number, failures: Failure[]): Mistake {
  return { kind, members: members.toSorted((a, b) => a - b), tab, failures, spreadsTo: new Map() };
}

function findSuspects(byOutcome: Map<TabSummary, number[]>, tab: number): Mistake[] {
  const sightings = [...byOutcome].flatMap(([{ failures }, members]) =>
    failures.map((failure) => ({ failure, members })),
  );
  const everyone = [...byOutcome.values()].reduce((count, members) => count + members.length, 0);
  const common = [...groupBy(sightings, ({ failure }) => symptomOf(failure)).values()].flatMap((same) => {
    const count = same.reduce((total, { members }) => total + members.length, 0);
    if (count < Math.max(MIN_SUSPECTS, everyone * NEARLY_ALL)) return [];
    return [
      mistakeOf(
        "suspect",
        same.flatMap(({ members }) => members),
        tab,
        [same[0]?.failure as Failure],
      ),
    ];
  });
  return [...groupBy(common, ({ members }) => members.join()).values()].map((same) => ({
    ...(same[0] as Mistake),
    failures: same.flatMap(({ failures }) => failures),
  }));
}

function groupTab(byOutcome: Map<TabSummary, number[]>, known: Set<string>, tab: number): Mistake[] {
  const groups = new Map<string, Mistake>();
  const add = (key: string, kind: Mistake["kind"], members: number[], failures: Failure[]): void => {
    if (failures.length > 0)
      groups.set(
        key,
        mistakeOf(kind, [...(groups.get(key)?.members ?? []), ...members], tab, groups.get(key)?.failures ?? failures),
      );
  };
  for (const [outcome, members] of byOutcome) {
    const failures = outcome.failures.filter((failure) => !known.has(symptomOf(failure)));
    // Where a limit strikes can vary from run to run, so only its kind counts.
    const stop = failures.find(({ status }) => LIMITS.includes(status));
    if (stop) add(stop.status, "stopped", members, [stop]);
    else add(failures.map(symptomOf).join(), "shared", members, failures);
  }
  return splitCombinations([...groups.values()]);
}

/** Whoever fails exactly as two other groups do together has both their bugs. */
function splitCombinations(groups: Mistake[]): Mistake[] {
  const kept: Mistake[] = [];
  for (const group of groups.toSorted((a, b) => a.failures.length - b.failures.length)) {
    const left = new Set(group.failures.map(symptomOf));
    const parts = kept.toReversed().filter(({ kind, failures }) => {
      const fits = kind === "shared" && failures.every((failure) => left.has(symptomOf(failure)));
      if (fits) for (const failure of failures) left.delete(symptomOf(failure));
      return fits;
    });
    if (left.size > 0) kept.push(group);
    else for (const part of parts) part.members = [...part.members, ...group.members].sort((a, b) => a - b);
  }
  return kept;
}

/** The members whose failure no earlier mistake accounts for. It records the others on those mistakes. */
function unexplained({ kind, members, tab }: Mistake, earlier: Mistake[], everyone: number): number[] {
  const own = new Set(members);
  const related = earlier
    .filter((cause) => (cause.kind === "suspect") === (kind === "suspect"))
    .map((cause) => ({ cause, shared: cause.members.filter((member) => own.has(member)) }))
    .filter(({ shared }) => shared.length > 0);
  const isUnlikely = (size: number, hits: number): boolean => (size / everyone) ** hits < CHANCE;
  const covered = new Set(related.flatMap(({ shared }) => shared));
  const reach = new Set(related.flatMap(({ cause }) => cause.members));
  const isAllKnockOn = kind !== "suspect" && covered.size === own.size && isUnlikely(reach.size, own.size);
  const causes = related.filter(({ cause, shared }) => {
    const isSame = shared.length === own.size && shared.length === cause.members.length;
    if (kind === "suspect") return isSame;
    const leadsToIt =
      shared.length >= Math.max(2, cause.members.length * NEARLY_ALL) && isUnlikely(own.size, shared.length);
    return isSame || isAllKnockOn || leadsToIt;
  });
  for (const { cause, shared } of causes.sort((a, b) => b.shared.length - a.shared.length)) {
    const count = shared.filter((member) => own.delete(member)).length;
    if (count > 0) cause.spreadsTo.set(tab, (cause.spreadsTo.get(tab) ?? 0) + count);
  }
  return [...own];
}
