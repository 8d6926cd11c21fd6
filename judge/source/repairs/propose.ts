import type { AnyNode } from "acorn";
import { groupBy } from "../../base/group-by.ts";
import type { Edit } from "../edits.ts";
import { callEdits } from "./edits/calls.ts";
import { constantEdits } from "./edits/constants.ts";
import { operatorEdits } from "./edits/operators.ts";
import { statementEdits } from "./edits/statements.ts";
import { variableEdits } from "./edits/variables.ts";
import { collectionMistakes } from "./mistakes/collections.ts";
import { controlMistakes } from "./mistakes/control.ts";
import { expressionMistakes } from "./mistakes/expressions.ts";
import { nameMistakes } from "./mistakes/names.ts";
import { pythonHabits } from "./mistakes/python.ts";
import { resultMistakes } from "./mistakes/results.ts";
import type { Outline } from "../outline.ts";
import type { Proposer, Repair } from "./repair.ts";
import { Spot, type Clues } from "./spot.ts";

const MISTAKES: Proposer[] = [
  pythonHabits,
  collectionMistakes,
  expressionMistakes,
  nameMistakes,
  resultMistakes,
  controlMistakes,
];
const EDITS: Proposer[] = [operatorEdits, constantEdits, variableEdits, callEdits, statementEdits];
/** A habit shows in several places, which only pass when all are mended. */
const HABIT_COST = 0.75;

export interface Proposal extends Repair {
  /** The code that it is about. */
  node: AnyNode;
  /** The offset to mark. */
  at: number;
}

/** Every repair for these nodes once, the likeliest first. */
export function propose(code: Outline, nodes: readonly AnyNode[], clues: Clues): Proposal[] {
  const found = nodes.flatMap((node) => {
    const spot = new Spot(code, node, clues);
    const repairs = [...MISTAKES, ...EDITS].flatMap((proposer) => [...proposer(spot)]);
    return repairs.map((repair): Proposal => {
      return { ...repair, node, at: repair.mark?.start ?? repair.edits[0]?.start ?? node.start };
    });
  });
  const seen = new Set<string>();
  return [...found, ...habits(found)]
    .sort((a, b) => a.cost - b.cost)
    .filter(({ edits, at }) => {
      const changes = edits.filter(({ start, end, text }) => code.text.slice(start, end) !== text);
      const key = JSON.stringify(changes.map(({ start, end, text }) => [start, end, text])) + (edits[0] ? "" : at);
      return (edits.length === 0 || changes.length > 0) && !overlap(edits) && seen.size < seen.add(key).size;
    });
}

/** All slips of one name together, and all that are sure together. */
function habits(found: readonly Proposal[]): Proposal[] {
  const slips = found.filter(({ mistake, cost, edits }) => mistake && cost < HABIT_COST && edits.length > 0);
  const firsts = slips.filter(({ node, mistake }, index) =>
    slips.slice(0, index).every((other) => other.node !== node || other.mistake?.name !== mistake?.name),
  );
  const groups = [
    ...groupBy(firsts, ({ mistake }) => mistake?.name).values(),
    ...groupBy(firsts, ({ mistake }) => `${mistake?.name} ${mistake?.quoted}`).values(),
    firsts.filter(({ mistake }) => mistake?.isSure),
  ];
  return groups.flatMap(([first, ...others]) => {
    if (!first || others.length === 0) return [];
    const edits = others.reduce(
      (all, other) => (overlap([...all, ...other.edits]) ? all : [...all, ...other.edits]),
      first.edits,
    );
    return [{ ...first, edits, cost: HABIT_COST }];
  });
}

export function overlap(edits: readonly Edit[]): boolean {
  const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  return sorted.some(({ start }, index) => start < (sorted[index - 1]?.end ?? 0));
}
