import { deriveSeed } from "../../base/seed.ts";
import { sameType } from "../../compare/types.ts";
import type { Diagnostic } from "../../compile/program.ts";
import { skippedStep } from "../../explain/step.ts";
import { showType } from "../../explain/type-text.ts";
import { CHECK_WORDS, type Words } from "../../messages/checks.ts";
import type { TypeAnswer, TypeCase } from "../../model/plan.ts";
import type { StepResult } from "../../model/result.ts";
import { parseModule } from "../../source/module.ts";
import { augmentsOthers } from "../../source/type-scope.ts";
import { skippedWhole, type Answered, type Findings } from "../kind.ts";
import { showFingerprint } from "../running/fingerprint.ts";
import type { Session } from "../running/session.ts";
import { unreadableIn } from "../running/unreadable.ts";
import { inspect, type Inspection } from "./inspect.ts";
import { shownCode } from "./show.ts";

type Outcome = Pick<StepResult, "status" | "channels" | "messages">;

// TypeScript's numbers for its errors.
const UNKNOWN_NAME = [2304, 2305, 2503, 2552, 2693, 2694, 2724, 2749];
const EXPLODES = [2321, 2456, 2589, 2590, 2799, 2800, 2859];
/** Groups of errors that say that something is not there, or has another form. They only count if the reference gets one too. */
const LACKS = [
  [2339, 2551, 2576, 2341, 2445, 18013, 7053],
  [2314, 2315, 2558, 2707],
  [2554, 2555, 2575],
  [2348, 2349, 2351],
  // A value that is unknown, or may be nothing; a comparison that cannot hold.
  [2571, 18046],
  [2531, 2532, 2533, 2721, 2722, 2723, 18047, 18048, 18049],
  [2367],
];
/** An object has a member too many. That is no reason where the reference finds one too few. */
const EXCESS = [2353, 2561];
const MISSES_MEMBER = [2739, 2740, 2741];

export async function gradeTypeCases(
  answered: Answered<TypeCase, TypeAnswer>[],
  session: Session,
): Promise<Findings[]> {
  const { compiled, toolchain } = session.work;
  const words = CHECK_WORDS[session.setting.language];
  const files = session.setting.sources;
  const subject = {
    entries: compiled.program.entries,
    files,
    plan: session.answerer.plan,
    keepsAugmentations: answered[0]?.answer.keepsAugmentations,
  };
  const ignoresGlobals =
    !subject.keepsAugmentations &&
    Object.entries(files).some(([file, text]) => augmentsOthers(parseModule(file, text)));
  const refusal = unreadableIn(session);
  const found = refusal
    ? []
    : await inspect(
        subject,
        answered.map(({ item }) => item),
        toolchain.compiler,
      );
  return answered.map(({ item, answer }, index) => {
    const inspection = found[index] as Inspection;
    if (!refusal && inspection.kind === "skipped")
      return skippedWhole(shownCode(item), { text: session.words.skippedAfterStops });
    const step = {
      ...skippedStep(shownCode(item), false),
      ...(refusal ?? judge(item, answer, inspection, session, words)),
      uses: item.names,
    };
    const behaviour = step.status !== "correct" && {
      behaviour: showFingerprint(deriveSeed(0, step.channels[0]?.actual ?? "")),
    };
    const messages = ignoresGlobals && step.status === "wrong" ? [{ text: words.types.augments }] : [];
    return { status: step.status, inputs: [], steps: [step], messages, ...behaviour };
  });
}

function judge(
  { form }: TypeCase,
  answer: TypeAnswer,
  found: Inspection,
  session: Session,
  { types: words }: Words,
): Outcome {
  const wrong = (text: string, errors: Diagnostic[] = []): Outcome => {
    const code = errors
      .slice(0, 3)
      .map((error) => error.text)
      .join("\n");
    return { status: "wrong", channels: [], messages: [code ? { text, code } : { text }] };
  };
  if (found.kind === "missing") return wrong(session.words.missing(found.name));
  if (found.kind !== "done" || found.errors.some(({ code = 0 }) => EXPLODES.includes(code)))
    return wrong(words.explodes);
  const { errors, shape } = found;
  const right: Outcome = { status: "correct", channels: [], messages: [] };
  if (form === "accepts") return errors.length === 0 ? right : wrong(words.rejected, errors);
  if (form === "rejects") {
    if (errors.length === 0) return wrong(words.accepted);
    return isMeant(errors, answer.errors) ? right : wrong(words.otherError, errors);
  }
  if (!shape || !answer.shape) return wrong(words.noType, errors);
  const accepted = sameType(answer.shape, shape);
  const [expected, actual] = [showType(answer.shape), showType(shape, answer.shape)];
  const isAny = shape[0]?.is === "plain" && shape[0].text === "any";
  const remark = isAny ? words.isAny : expected === actual ? words.readsAlike : undefined;
  return {
    status: accepted ? "correct" : "wrong",
    channels: [{ channel: "type", accepted, expected, actual }],
    messages: remark && !accepted ? [{ text: remark }] : [],
  };
}

/** Whether code is refused for what it does, and not because the submission lacks what it uses. */
function isMeant(errors: readonly Diagnostic[], reference: TypeAnswer["errors"]): boolean {
  const isLack = ({ code = 0 }: Diagnostic): boolean =>
    UNKNOWN_NAME.includes(code) ||
    (EXCESS.includes(code) && reference?.every((other) => MISSES_MEMBER.includes(other.code)) === true) ||
    LACKS.some((group) => group.includes(code) && reference?.every((other) => !group.includes(other.code)));
  const isInPlace = ({ line }: Diagnostic): boolean => reference?.some((other) => other.line === line) ?? true;
  return !errors.some(isLack) && errors.some(isInPlace);
}
