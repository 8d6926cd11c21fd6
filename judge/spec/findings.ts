import type { Positions } from "../base/positions.ts";
import { InputError, secretProblems, type Place, type Problem } from "../base/problem.ts";
import { placeOf, valueAt, type YamlNode } from "./nodes.ts";
import { typedValue, type YamlDocument } from "./yaml.ts";

const MAX_PROBLEMS = 100;

/** In doubt, it is. */
function isHidden(tab: YamlNode): boolean {
  const hidden = valueAt(tab, "hidden");
  return hidden !== undefined && !(hidden.kind === "scalar" && typedValue(hidden) === false);
}

/** Collects the problems of one YAML document, so that its author gets them all at once. */
export class Findings {
  readonly positions: Positions;
  /** How many were reported, repeats included. */
  count = 0;
  /** By place and message, because an alias repeats the mistakes of its anchor. */
  private readonly problems = new Map<string, Problem>();
  private readonly hiddenLines: [first: number, last: number][];

  constructor({ root, positions, problems }: YamlDocument) {
    this.positions = positions;
    const tabs = valueAt(root, "tabs");
    this.hiddenLines = (tabs?.kind === "sequence" ? tabs.items : [])
      .filter(isHidden)
      .map(({ start, end }) => [positions.place(start).line, positions.place(end - 1).line]);
    for (const problem of problems) this.keep(problem);
  }

  /** `index` is a line of the node's text, from 0. */
  place(node: YamlNode, index = 0): Required<Place> {
    return placeOf(node, this.positions, index);
  }

  add(node: YamlNode, message: string, remedy?: string, index = 0): undefined {
    this.keep({ ...this.place(node, index), message, remedy });
  }

  private keep(problem: Problem): void {
    this.count++;
    const { line = 0 } = problem;
    if (this.hiddenLines.some(([first, last]) => first <= line && line <= last)) secretProblems.add(problem);
    if (this.problems.size === MAX_PROBLEMS) {
      throw this.error({ file: this.positions.file, message: `stopped after ${MAX_PROBLEMS} problems` });
    }
    this.problems.set(`${problem.line}:${problem.column}:${problem.message}`, problem);
  }

  error(...last: Problem[]): InputError {
    const inOrder = (a: Problem, b: Problem): number =>
      (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
    return new InputError([...[...this.problems.values()].sort(inOrder), ...last]);
  }
}
