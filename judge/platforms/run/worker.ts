import { InputError, messageOf } from "../../base/problem.ts";
import { askedOf } from "../../grade/asked.ts";
import { gradeOnce } from "../../grade/grade-once.ts";
import { handedIn } from "../../grade/handed-in.ts";
import type { Result } from "../../model/result.ts";
import { render } from "../../report/formats.ts";
import { chooseFiles } from "../../source/choice.ts";
import type { Reply, Request } from "./supervise.ts";

/** Answers one request of `supervise`. */
export function work(): void {
  process.once("message", (request: Request) => {
    void answer(request)
      .catch((error: unknown): Reply => ({ fault: messageOf(error) }))
      .then((reply) => process.send?.(reply, () => process.exit()));
  });
  process.once("disconnect", () => process.exit());
}

async function answer(request: Request): Promise<Reply> {
  const { formats, options, notice } = request;
  const graded = await grade(request);
  const result = { ...graded, messages: [...graded.messages, ...(notice ? [{ text: notice }] : [])] };
  return { reports: await Promise.all(formats.map((format) => render(result, format, options))) };
}

async function grade({ plan, submission, language, stopAt }: Request): Promise<Result> {
  // Each platform keeps a fault for staff, or grades without hidden tabs.
  const options = { language, audience: "staff" as const, deadline: stopAt - performance.timeOrigin };
  const ambiguity = ambiguityOf({ plan, submission: (await handedIn(plan, submission)).solution });
  if (ambiguity === undefined) return gradeOnce(plan, submission, options);
  return { ...(await gradeOnce(plan, { files: {} }, options)), messages: [{ text: ambiguity }] };
}

/** On a platform, only the student can say which of several files is meant. */
function ambiguityOf({ plan, submission }: Pick<Request, "plan" | "submission">): string | undefined {
  try {
    chooseFiles(submission.files, askedOf(plan));
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}
