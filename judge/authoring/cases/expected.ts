import type { Expected, ExpectedException } from "../../model/plan.ts";
import type { Notation } from "../../notations/brackets.ts";
import { quote } from "../../values/print.ts";
import { kindOf } from "../../values/value.ts";
import { writeValue } from "./value.ts";
import { standsAsItIs } from "./yaml.ts";

const NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

/** The lines under a prompt. Written files belong to the case, and are left out. */
export function writeExpected(expected: Expected, notation: Notation): string[] | undefined {
  const { value, exception, stdout, stderr, exit } = expected;
  if (stderr !== undefined || exit !== undefined) return undefined;
  const printed = stdout === undefined ? [] : printedLines(stdout, expected.looseLineEnds === true, notation);
  const isSilent = notation === "python" && stdout !== undefined && kindOf(value ?? null) === "undefined";
  let result: string[] | undefined = [];
  if (exception) result = notation === "python" ? traceback(exception) : uncaught(exception);
  else if (value !== undefined && !isSilent) result = writeValue(value, notation, true)?.split("\n");
  return printed && result && [...printed, ...result];
}

function printedLines(stdout: string, loose: boolean, notation: Notation): string[] | undefined {
  const lines = stdout.replace(/\n$/, "").split("\n");
  const written = lines
    .map((line) => (loose ? line.replace(/(?<![ \t])[ \t]+$/, "") : line))
    .map((line) => (notation === "python" ? line || "<BLANKLINE>" : line ? `| ${line}` : "|"));
  const misread = notation === "python" && lines.some((line) => /^\s*(\?$|<BLANKLINE>$|Traceback \()/.test(line));
  return stdout !== "" && !misread && written.every(standsAsItIs) ? written : undefined;
}

function messageLines(head: string, message: string): string[] | undefined {
  const lines = `${head}: ${message}`.split("\n");
  return lines.every((line) => standsAsItIs(line) && !/^\s*(\||>|\/\/|\?$|$)/.test(line)) ? lines : undefined;
}

function uncaught({ name, message }: ExpectedException): string[] | undefined {
  if (name === undefined) return [message === undefined ? "Uncaught" : `Uncaught ${quote(message)}`];
  if (!NAME.test(name)) return undefined;
  return message === undefined ? [`Uncaught ${name}`] : messageLines(`Uncaught ${name}`, message);
}

function traceback({ name = "Exception", message }: ExpectedException): string[] | undefined {
  const lines = message === undefined ? [name] : messageLines(name, message);
  return lines && /^\w+$/.test(name) ? ["Traceback (most recent call last):", ...lines] : undefined;
}
