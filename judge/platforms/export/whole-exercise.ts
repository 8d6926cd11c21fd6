import { digest } from "../../base/cache.ts";
import { answersOf } from "../../grade/answer-key.ts";
import { DEFAULT_SEED } from "../../grade/grader.ts";
import { readDescription, type Description } from "../../spec/description.ts";
import type { Contents } from "../../template/generated.ts";
import { writeStub, type Stub } from "../../template/stub.ts";
import { evaluationFiles } from "../evaluation.ts";
import type { Export } from "./judge-files.ts";

/** The whole exercise. A reference that cannot answer is found now, not at the first submission. */
export async function wholeExercise({
  path,
  plan,
  language,
  toolchain,
}: Export): Promise<{ evaluation: Contents; description: Description; stub: Stub }> {
  await answersOf(plan, DEFAULT_SEED, toolchain);
  const description = readDescription(path);
  const stub = writeStub(path, plan, description.text, { language });
  return { evaluation: evaluationFiles({ language, stub: digest(stub.text), plan }), description, stub };
}
