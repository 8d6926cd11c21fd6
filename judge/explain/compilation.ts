import { isRelative } from "../base/sources.ts";
import { clip, codeFrame } from "../base/text.ts";
import type { CompileFailure, Diagnostic, NearMiss } from "../compile/program.ts";
import { MAX_SUBMISSION_BYTES, MAX_SUBMISSION_FILES } from "../compile/submission.ts";
import { COMPILE_LIMIT_MS } from "../compile/typescript-server.ts";
import { type Words } from "../messages/feedback.ts";
import { duration, size } from "../messages/units.ts";
import type { Annotation, Message } from "../model/result.ts";

export function explainCompileFailure(
  failure: CompileFailure,
  sources: Record<string, string>,
  words: Words,
): Message[] {
  const framed = (text: string, { file, line, column }: Diagnostic): Message => ({
    text,
    code: codeFrame(sources[file] ?? "", line, column),
  });
  switch (failure.kind) {
    case "syntax":
      return failure.diagnostics.map((found) =>
        framed(words.syntaxError(`${found.file}:${found.line}:${found.column}`, clip(found.text, 500)), found),
      );
    case "import": {
      const { near, specifier, allowed } = failure;
      const text = near ? explainNearMiss(near, words) : explainImport(specifier, allowed, words);
      return failure.diagnostics.map((found) => framed(text, found));
    }
    case "module syntax":
      return failure.diagnostics.map((found) => framed(words.moduleSyntax, found));
    case "types":
      return [{ text: words.typeErrors(failure.diagnostics.length) }];
    case "too large":
      return [{ text: words.tooLarge(size(MAX_SUBMISSION_BYTES), MAX_SUBMISSION_FILES) }];
    case "too complex":
      return [{ text: words.tooComplex(duration(COMPILE_LIMIT_MS)) }];
    case "no code":
      return [{ text: words.noCode }];
  }
}

export function explainImport(specifier: string, packages: readonly string[] | undefined, words: Words): string {
  const name = clip(specifier, 200);
  if (isRelative(specifier)) return words.missingModule(name);
  return packages
    ? words.unlistedPackage(name, packages.map((each) => `\`${each}\``).join(", "))
    : words.missingPackage(name);
}

export function explainNearMiss({ specifier, cause, file }: NearMiss, words: Words): string {
  return (cause === "case" ? words.otherCase : words.exactPath)(clip(specifier, 200), clip(file, 200));
}

export function annotate(diagnostics: readonly Diagnostic[], type: Annotation["type"]): Annotation[] {
  return diagnostics.map(({ file, line, column, text }) => ({ file, line, column, text, type }));
}
