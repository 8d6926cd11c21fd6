import { DateTime } from "luxon";
import { pointsOf } from "../../class/gradebook/exercises.ts";
import { afterPenalty, daysLate, latenessOf, type Lateness } from "../../class/gradebook/lateness.ts";
import type { Progress } from "../contract/api.ts";
import type { Receipt } from "../data/submissions.ts";
import type { Offer } from "./catalogue.ts";
import type { Decision } from "./decision.ts";

/** One student's submissions for one exercise, under today's deadline and what staff decided. */
export class Dossier {
  constructor(
    readonly exercise: Offer,
    /** The oldest first. */
    readonly receipts: Receipt[],
    readonly decision: Decision,
    private readonly timezone: string,
  ) {}

  /** An extension never brings a deadline forward, also when the series' own has moved since. */
  get deadline(): number | undefined {
    const own = this.exercise.series?.deadline;
    return own === undefined ? undefined : Math.max(own, this.decision.extension ?? own);
  }

  /** The one that counts. Of equals, that is the least late, then the highest before its penalty, then the latest. */
  get best(): Receipt | undefined {
    const ranked = this.receipts.flatMap((receipt) => {
      const late = this.latenessOf(receipt);
      const { earned, id } = receipt;
      return earned === null
        ? []
        : [{ receipt, rank: [afterPenalty(earned, late), -(late?.percent ?? 0), earned, id] }];
    });
    return ranked.sort((a, b) => b.rank.map((part, at) => part - (a.rank[at] ?? 0)).find(Boolean) ?? 0)[0]?.receipt;
  }

  latenessOf({ receivedAt }: Receipt): Lateness | undefined {
    return latenessOf(daysLate(receivedAt, this.deadline, this.timezone), this.exercise.series ?? {});
  }

  /** Undefined while it has no grade. */
  pointsOf(receipt: Receipt): number | undefined {
    return receipt.earned === null ? undefined : afterPenalty(receipt.earned, this.latenessOf(receipt));
  }

  attemptsAt(now: number): { left: number; renewsAt: number | undefined } | undefined {
    const limit = this.exercise.series?.attempts;
    if (!limit) return undefined;
    const today = limit.isDaily ? DateTime.fromMillis(now, { zone: this.timezone }).startOf("day") : undefined;
    const used = this.receipts.filter(({ isFree, receivedAt }) => !isFree && receivedAt >= (today?.toMillis() ?? 0));
    return {
      left: Math.max(0, limit.count - used.length),
      renewsAt: today?.plus({ days: 1 }).startOf("day").toMillis(),
    };
  }

  progressAt(now: number): Progress {
    const { best } = this;
    const attempts = this.attemptsAt(now);
    const adjusted = this.decision.adjustment?.score;
    return {
      earned: adjusted ?? (best && this.pointsOf(best)) ?? null,
      // Until a regrading, a score is out of the points that the exercise had then.
      possible: (adjusted === undefined ? best?.possible : undefined) ?? pointsOf([this.exercise]),
      attemptsLeft: attempts?.left ?? null,
      ...(attempts?.renewsAt !== undefined && { attemptsRenew: new Date(attempts.renewsAt).toISOString() }),
    };
  }
}
