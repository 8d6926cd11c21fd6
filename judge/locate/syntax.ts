import type { Language } from "../base/language.ts";
import { Positions } from "../base/positions.ts";
import type { Diagnostic } from "../compile/program.ts";
import { CAUSE_WORDS } from "../messages/causes.ts";
import type { Cause } from "../model/result.ts";
import { parseModule } from "../source/module.ts";
import { syntaxSlipIn } from "../source/repairs/syntax.ts";

/** The bracket or the word behind a syntax error, which a parser only notices later. */
export function causeOfSyntaxError(
  { file }: Diagnostic,
  sources: Record<string, string>,
  language: Language,
): Cause | undefined {
  const words = CAUSE_WORDS[language];
  const text = sources[file] ?? "";
  const slip = syntaxSlipIn(parseModule(file, text));
  if (!slip) return undefined;
  const { kind, token, offset, repair } = slip;
  const positions = new Positions(file, text);
  const fixes = {
    unclosed: repair && words.close(repair.text.trim(), positions.place(repair.start).line),
    unopened: words.remove(token),
    functionInClass: words.remove(token),
    awaitOutside: undefined,
    python: repair && words.change(token, repair.text),
  };
  return {
    ...positions.place(offset),
    text: kind === "python" ? words.mistakes.python(token) : words[kind](token),
    fix: fixes[kind],
  };
}
