import { messageOf } from "../../base/problem.ts";
import type { ExpectedException } from "../../model/plan.ts";
import { NotationError, type Prompt, type Translation } from "../notation.ts";
import {
  expressionToJavaScript,
  lastExpression,
  parenthesised,
  parseJson,
  statementsToJavaScript,
} from "./expression.ts";

export const QUOTE_OR_BAR = "Put a string in quotes, and `| ` before a line that is printed.";

const isRemark = (line: string): boolean => /^\s*(\/\/|$)/.test(line);
const isPrinted = (line: string): boolean => /^\s*\|( |$)/.test(line);

/** The TypeScript notation: under a prompt stand printed lines, then a value, an exception or `?`. */
export function translateTypeScript({ source, below }: Prompt): Translation {
  const printed: string[] = [];
  let index = 0;
  for (let line = below[0]; line !== undefined && (isPrinted(line) || isRemark(line)); line = below[++index]) {
    if (!isPrinted(line)) continue;
    if (printed.length > 0 && below[index - 1] === "") {
      const detail = { below: index - 1, remedy: "Write `|` alone for an empty line of output, or remove the line." };
      throw new NotationError("an empty line stands between printed lines", detail);
    }
    printed.push(`${line.trimStart().slice(2)}\n`);
  }
  const result = index < below.length ? readResult(below.slice(index), index) : undefined;
  return {
    shown: source,
    javascript: statementsToJavaScript(source),
    ...(printed.length > 0 && { stdout: printed.join("") }),
    ...(result && { result }),
  };
}

function readResult(lines: string[], below: number): Translation["result"] {
  const text = lines
    .slice(0, lines.findLastIndex((line) => !isRemark(line)) + 1)
    .join("\n")
    .trim();
  if (/^\?\s*(\/\/.*)?$/.test(text)) return "reference";
  if (/^<[a-z][^]*>$/i.test(text)) return { markup: text };
  if (parseJson(text) !== undefined) return { value: text };
  const late = lines.findIndex(isPrinted);
  if (late >= 0 && !text.includes("`")) {
    const detail = { below: below + late, remedy: "Put the `| ` lines first, right under the prompt." };
    throw new NotationError("a printed line stands after the result", detail);
  }
  // Otherwise `1` and a `>f()` below it would be read as one comparison.
  const glued = lines.findIndex((line) => line.startsWith(">"));
  if (glued >= 0 && !text.includes("`")) {
    throw new NotationError("a prompt needs a space after the `>`", { below: below + glued });
  }
  if (/^Uncaught(\s|$)/.test(text)) return { exception: readException(text.slice("Uncaught".length).trim(), below) };
  try {
    return { value: expressionToJavaScript(text) };
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    throw new NotationError(`the expected value is not an expression: ${messageOf(error)}`, {
      below,
      remedy: remedyFor(text),
    });
  }
}

function remedyFor(value: string): string {
  if (value.startsWith("|")) return "A printed line needs a space after the `|`.";
  if (/^#/m.test(value)) return "Inside a transcript, a comment starts with `//`.";
  if (/^(Traceback|\w*(Error|Exception)\b)/.test(value)) return "Write an exception as `Uncaught Name: message`.";
  if (/\b(Set|Map)\(\d+\) \{/.test(value)) return "Write it as code: `new Set([1, 2])` or `new Map([[key, value]])`.";
  return QUOTE_OR_BAR;
}

function readException(text: string, below: number): ExpectedException {
  if (text === "") return {};
  // Node's REPL prints an error's code after its name.
  const [, name, message] = /^([\p{ID_Start}_$][\p{ID_Continue}$]*)(?: \[\w+\])?(?::\s?(.*))?$/su.exec(text) ?? [];
  if (name !== undefined) return message ? { name, message } : { name };
  const thrown = stringLiteral(text);
  if (thrown !== undefined) return { message: thrown };
  const remedy = 'Write `Uncaught Name: message`, `Uncaught Name` or `Uncaught "text"`.';
  throw new NotationError("this exception cannot be read", { below, remedy });
}

function stringLiteral(text: string): string | undefined {
  try {
    const expression = lastExpression(parenthesised(text));
    return expression?.type === "Literal" && typeof expression.value === "string" ? expression.value : undefined;
  } catch {
    return undefined;
  }
}
