import { clip, harmless } from "../base/text.ts";

/** Whose report it is, and what the course made of the judge's score. */
export interface Standing {
  student: string;
  /** The points that count. Absent while there is no grade. */
  earned?: number | undefined;
  /** `days` is absent where only the lateness is known. `percent` is what came off the judge's score. */
  late?: { days?: number | undefined; percent: number; atLeast?: true | undefined } | undefined;
  /** Staff set the points. */
  adjusted?: true | undefined;
  comment?: string | undefined;
}

const MAX_NAME_LENGTH = 200;
export const MAX_COMMENT_LENGTH = 10_000;

/** Harmless and of bounded size, as everything in a view is. */
export function shown({ student, earned, late, adjusted, comment }: Standing): Standing {
  return {
    student: harmless(clip(student, MAX_NAME_LENGTH)),
    earned,
    late,
    adjusted,
    comment: comment ? harmless(clip(comment.replace(/\r\n?/g, "\n"), MAX_COMMENT_LENGTH)) : undefined,
  };
}
