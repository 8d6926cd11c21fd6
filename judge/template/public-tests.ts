import { localise, type Language, type Localised } from "../base/language.ts";
import { TEMPLATE_WORDS } from "../messages/template.ts";
import type { Result } from "../model/result.ts";
import type { Stored } from "./stored.ts";

/** All that students get of an exercise's tests. Its plan has only cases, each with its expected results. */
export interface PublicTests extends Stored {
  language: Language;
  /** Cases and properties of visible tabs that only the full judge can check. */
  leftOut: { tab: Localised; call: string }[];
  hasHiddenTabs: boolean;
  /** The digest of the stub, by which earlier judges that read this format know it. */
  stub: string;
}

export function noticeOf({ leftOut, hasHiddenTabs, language }: PublicTests): string {
  const words = TEMPLATE_WORDS[language];
  return [
    words.onlyExamples,
    ...(hasHiddenTabs ? [words.hiddenTabs] : []),
    ...leftOut.map(({ tab, call }) => `${words.fullJudgeOnly}: ${localise(tab, language)} › ${call}`),
  ].join("\n");
}

export function withNotice(result: Result, tests: PublicTests): Result {
  return { ...result, messages: [...result.messages, { text: noticeOf(tests) }] };
}
