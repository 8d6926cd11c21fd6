import { codeFrame } from "../../base/text.ts";
import type { Diagnostic } from "../../compile/program.ts";
import { TooComplexError } from "../../compile/typescript-server.ts";
import { annotate, explainCompileFailure } from "../../explain/compilation.ts";
import { skippedStep } from "../../explain/step.ts";
import { CHECK_WORDS } from "../../messages/checks.ts";
import type { Rule } from "../../model/plan.ts";
import type { StepResult } from "../../model/result.ts";
import type { Answered, Findings } from "../kind.ts";
import type { Session } from "../running/session.ts";
import { unreadableIn } from "../running/unreadable.ts";
import { RuleChecker } from "./checker.ts";

const MAX_TOLD = 5;
const MAX_MARKED = 100;

type Outcome = Pick<StepResult, "status" | "messages"> & { places?: Diagnostic[] };

export async function gradeRules(answered: Answered<Rule, null>[], session: Session): Promise<Findings[]> {
  const refusal = unreadableIn(session);
  const checker = new RuleChecker(session, CHECK_WORDS[session.setting.language]);
  const tooComplex: Outcome = {
    status: "compilation error",
    messages: explainCompileFailure({ kind: "too complex" }, {}, session.words),
  };
  const found: Findings[] = [];
  for (const { item } of answered) {
    const { places = [], ...outcome }: Outcome =
      refusal ??
      (await judge(item, checker, session).catch((error: unknown) =>
        error instanceof TooComplexError ? tooComplex : Promise.reject<Outcome>(error),
      ));
    const isRemark = item.isAdvice && item.form === "require" && checker.hasCode;
    const step = {
      ...skippedStep("", false),
      ...(item.isAdvice ? { status: "correct" as const, messages: isRemark ? outcome.messages : [] } : outcome),
    };
    const annotations = annotate(places.slice(0, MAX_MARKED), item.isAdvice ? "warning" : "error");
    found.push({
      status: step.status,
      inputs: [],
      steps: [step],
      messages: [],
      ...(places.length > 0 && { annotations }),
    });
  }
  return found;
}

async function judge(rule: Rule, checker: RuleChecker, { setting, words: feedback }: Session): Promise<Outcome> {
  const { rules: words } = CHECK_WORDS[setting.language];
  const verdict = (texts: string[]): Outcome => ({
    status: texts.length > 0 ? "wrong" : "correct",
    messages: texts.map((text) => ({ text })),
  });
  const lacking = checker.lacks(rule);
  if (lacking !== undefined) return verdict([feedback.missing(lacking)]);
  if (!checker.hasCode) return verdict([words.noCode]);
  if (rule.form === "require") return verdict(checker.unmet(rule.constructs, rule.within));
  const places = await checker.violations(rule);
  const messages = places.slice(0, MAX_TOLD).map(({ file, line, column, text }) => ({
    text: `${file}:${line}: ${text}`,
    code: codeFrame(setting.sources[file] ?? "", line, column),
  }));
  const more = places.length > MAX_TOLD ? [{ text: words.morePlaces(places.length - MAX_TOLD) }] : [];
  return { status: places.length > 0 ? "wrong" : "correct", messages: [...messages, ...more], places };
}
