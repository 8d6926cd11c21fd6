import { comparable } from "../compare/text.ts";
import type { Words } from "../messages/feedback.ts";
import type { Message } from "../model/result.ts";
import { quote } from "../values/print.ts";

const withoutInvisibles = (text: string): string =>
  text
    .normalize("NFKC")
    .replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-―−]/g, "-");

/** Differences that the eye passes over, each with a way to erase it. */
const SUBTLE: [erase: (text: string) => string, word: "onlyInvisible" | "onlySpaces" | "onlyCase"][] = [
  [withoutInvisibles, "onlyInvisible"],
  [(text) => text.replace(/\s/g, ""), "onlySpaces"],
  [(text) => text.toLowerCase(), "onlyCase"],
];

const CONTEXT = 30;

/** Says so when two texts differ in one subtle way only, and points at the place. */
export function subtleDifference(expected: string, actual: string, words: Words): Message | undefined {
  const word = expected === actual ? undefined : SUBTLE.find(([erase]) => erase(expected) === erase(actual))?.[1];
  if (!word) return undefined;
  const at = commonLength(expected, actual);
  const from = Math.max(0, at - CONTEXT);
  const spell = (text: string): string =>
    word === "onlyInvisible"
      ? quote(text).replace(/[^ -~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)
      : quote(text);
  const excerpt = (text: string): string => spell(text.slice(from, at + CONTEXT));
  const caret = `${" ".repeat(spell(expected.slice(from, at)).length + 1)}^`;
  return { text: words[word], code: `- ${excerpt(expected)}\n+ ${excerpt(actual)}\n${caret}` };
}

/** For output and files. */
export function explainText(expectedText: string, actualText: string, words: Words): Message | undefined {
  const [expected, actual] = [comparable(expectedText), comparable(actualText)];
  const subtle = subtleDifference(expected, actual, words);
  if (subtle) return subtle;
  if (expected === actual) return { text: words.lastNewline };
  if (comparable(expectedText, { anyOrder: true }) === comparable(actualText, { anyOrder: true }))
    return { text: words.linesReordered };
  if (!expected.includes("\n")) return undefined;
  return {
    text: words.differsOnLine(
      `${expected}\n`.slice(0, commonLength(`${expected}\n`, `${actual}\n`)).split("\n").length,
    ),
  };
}

function commonLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
