import { clip } from "../../../base/text.ts";
import type { Plan } from "../../../model/plan.ts";
import { textsIn } from "../../../source/errors.ts";
import { modulesOf } from "../../../source/module.ts";
import { readDescription } from "../../../spec/description.ts";
import { quote } from "../../../values/print.ts";
import { contains, isTagged, keysOf } from "../../../values/value.ts";
import type { Findings } from "../findings.ts";
import type { JudgedStep } from "./steps.ts";

/** Warns where a submission must use a text or a field of an exception that nothing tells a student. */
export function checkMessages(plan: Plan, steps: readonly JudgedStep[], findings: Findings): void {
  const throwing = steps.filter((step) => step.expected.exception ?? messagesOf(step).length > 0);
  if (!plan.reference || throwing.length === 0) return;
  const visible = new Set(plan.tabs.flatMap(({ hidden, items }) => (hidden ? [] : items)));
  const fieldsOf = ({ expected }: JudgedStep): string[] => keysOf(expected.exception?.fields ?? null).map(String);
  const shown = throwing
    .filter(({ item, isGenerated }) => visible.has(item) && !isGenerated)
    .flatMap((step) => [...messagesOf(step), ...fieldsOf(step)]);
  // Markup may stand between the words, or be text such as `<name>`.
  const page = readDescription(plan.file).text.replace(/&#?\w+;/g, " ");
  const told = [...shown, page, page.replace(/<[^>]*>/g, " ")].map(wordsOf).join("\n");
  const texts = modulesOf(plan.reference)
    .flatMap(textsIn)
    .sort((a, b) => b.join("").length - a.join("").length);
  const warned = new Set<string[] | string>(["cause"]);
  for (const step of throwing) {
    for (const field of fieldsOf(step).filter((name) => !warned.has(name) && !told.includes(wordsOf(name)))) {
      warned.add(field);
      findings.warning({
        file: plan.file,
        line: step.line,
        message: `an exception must have the field ${field}, but no visible case or description gives that`,
        remedy:
          "A right submission without it would fail. Name it in the description, or make it private in the reference.",
      });
    }
    for (const message of messagesOf(step)) {
      // Only the fixed parts of a message need to be told, and only those that the reference itself wrote.
      const parts = texts.find((own) => own.every((part) => message.includes(part)));
      const isTold = (part: string): boolean =>
        !/\p{L}{2}/u.test(part) || told.includes(wordsOf(part)) || step.code?.body.includes(part) === true;
      if (!parts || warned.has(parts) || isTold(message) || parts.every(isTold)) continue;
      warned.add(parts);
      findings.warning({
        file: plan.file,
        line: step.line,
        message: `an exception must say ${quote(clip(message, 100))}, but no visible case or description gives that text`,
        remedy:
          "A right submission with other words would fail. Give the text in the description or in a visible case, or set `exceptions: class`.",
      });
    }
  }
}

function messagesOf({ expected: { exception, value = null }, options, check }: JudgedStep): string[] {
  const messages = exception?.message && options.exceptions !== "class" ? [exception.message] : [];
  if (!check) contains(value, (part) => isTagged(part) && part.t === "error" && messages.push(part.text) < 0);
  return messages;
}

function wordsOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}
