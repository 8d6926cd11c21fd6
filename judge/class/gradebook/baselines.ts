import { groupBy } from "../../base/group-by.ts";
import type { Identity } from "./rows.ts";

/** What a batch leaves for the next one, to tell whether an adjustment still fits. */
export interface Digests {
  submissions: [key: string, id: string, exercise: string, submission: string][];
  /** Of each row of adjustments.csv, and of the submission that it was written for. */
  adjustments: [row: string, submission: string][];
}

export class Baselines {
  readonly digests: Digests = { submissions: [], adjustments: [] };
  private readonly byRow: Map<string, string>;
  private readonly byKey: Map<string, Digests["submissions"]>;
  private readonly byId: Map<string, Digests["submissions"]>;

  constructor({ submissions, adjustments }: Digests) {
    this.byRow = new Map(adjustments);
    this.byKey = groupBy(submissions, ([key, , exercise]) => JSON.stringify([key, exercise]));
    this.byId = groupBy(submissions, ([, id, exercise]) => JSON.stringify([id, exercise]));
  }

  record({ key, id }: Identity, exercise: string, submission: string): void {
    this.digests.submissions.push([key, id, exercise, submission]);
  }

  /** A new or edited row is taken to be about what the last batch graded, since that is what staff saw. */
  isOutdated(row: string, { key, id }: Identity, exercise: string, submission: string): boolean {
    // An absent student's key changes once there is work of theirs.
    const [seen, other] =
      this.byKey.get(JSON.stringify([key, exercise])) ?? this.byId.get(JSON.stringify([id, exercise])) ?? [];
    const baseline = this.byRow.get(row) ?? (seen && !other ? seen[3] : submission);
    this.digests.adjustments.push([row, baseline]);
    return baseline !== submission;
  }
}
