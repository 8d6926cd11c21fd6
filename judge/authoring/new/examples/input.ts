import type { Notation } from "../../../notations/brackets.ts";
import type { Line } from "../statement/statement.ts";
import { disable, type Example, type ProgramRun } from "./example.ts";
import { isHeading, isSentence } from "./prose.ts";
import { readCode } from "./reading.ts";
import { namesIn } from "./term.ts";

const LOOKS_LIKE_CODE =
  /^(?:(?:import|from|def|class|const|let|var|for|with) |#|\/\/|[\p{L}\w$]+ ?= ?\S)|[\p{L}_]\w*\(/u;

/** Takes out the sessions in which a prompt stands for a line that the user types. */
export function separateInput(all: Example[], notation: Notation): { examples: Example[]; runs: ProgramRun[] } {
  const variables = new Set<string>();
  const code = new Set<Example>();
  for (const example of all) {
    const reading = readCode(example.source, notation);
    if (LOOKS_LIKE_CODE.test(example.source) || (reading && namesIn(reading).some((name) => variables.has(name)))) {
      code.add(example);
      for (const name of reading?.assigns.keys() ?? []) variables.add(name);
    }
  }
  const withCode = new Set([...code].map(({ session }) => session));
  // Beside calls, a block of `>` lines is more likely a shell's session than a program's input.
  const isInput = ({ session, mark }: Example): boolean =>
    !withCode.has(session) && (mark === ">>>" || code.size === 0);
  const examples = all.filter((example) => !isInput(example) && (example.source !== "" || example.below.length > 0));
  for (const example of examples.filter((other) => !code.has(other))) {
    const reading = readCode(example.source, notation);
    if (reading && example.below.length > 0 && namesIn(reading).some((name) => /^[A-Z][A-Z\d_]+$/.test(name))) continue;
    disable(example, "this prompt looks like input, not like a call", "If a call reads it, give that case `stdin`.");
  }
  return { examples, runs: asRuns(all.filter(isInput)) };
}

function asRuns(examples: Example[]): ProgramRun[] {
  const runs: ProgramRun[] = [];
  examples.forEach((example, index) => {
    const { line, source, below, belowLines, session, afterGap, inBlock } = example;
    let run = runs.at(-1);
    if (!run || session !== examples[index - 1]?.session || (afterGap && run.stdout.length > 0)) {
      const message = "this prompt looks like input, not like a call, so its case runs the submission as a program";
      runs.push(
        (run = { line, stdin: [], stdout: [], doubts: [{ line, message, remedy: "Check stdin and stdout." }] }),
      );
    }
    const prose = inBlock ? -1 : below.findIndex((text, at) => at > 0 && isSentence(text));
    if (prose > 0) {
      const message = "this line was taken for prose, and left out of the output";
      run.doubts.push({ line: belowLines[prose] ?? line, message, leftOut: below.slice(prose) });
    }
    run.stdin.push(source);
    run.stdout.push(...(prose > 0 ? below.slice(0, prose) : below));
    run.doubts.push(...example.doubts);
  });
  return runs;
}

const label = (words: string): RegExp =>
  new RegExp(String.raw`^[#*_\s]*(?:(?:voorbeeld|example|sample|verwachte|expected) ?)?(?:${words})[\s\d:*_]*$`, "i");
const [INPUT, OUTPUT] = [label("invoer|input"), label("uitvoer|output")];

/** Examples that are written as a block under "Input" and one under "Output". */
export function labelledRuns(lines: Line[]): ProgramRun[] {
  const runs: ProgramRun[] = [];
  let inExamples = false;
  const under = (at: number): Line[] => {
    let end = at + 1;
    while (lines[end]?.text === "" && !lines[end]?.block) end++;
    const [start, block] = [end, lines[end]?.block];
    // Higher up, the same labels head the prose that explains the input.
    if (!block && !inExamples) return [];
    const belongs = ({ text, block: own }: Line): boolean =>
      own === block &&
      (block !== undefined || !(text === "" || isHeading(text) || INPUT.test(text) || OUTPUT.test(text)));
    while (end < lines.length && belongs(lines[end] as Line)) end++;
    const found = lines.slice(start, end);
    while (found[0]?.text === "") found.shift();
    while (found.at(-1)?.text === "") found.pop();
    return found.some(({ text }) => text.startsWith(">>>")) ? [] : found;
  };
  let input: Line[] = [];
  lines.forEach(({ text, block }, at) => {
    if (block) return;
    inExamples ||= /^[#*\s]*(voorbeeld|example|sample)\S*( \S+){0,2}$/i.test(text);
    if (INPUT.test(text)) input = under(at);
    const output = input.length > 0 && OUTPUT.test(text) ? under(at) : [];
    const [first, last] = [input[0], output.at(-1)];
    if (!first || !last) return;
    const message = "this line may be prose, and is expected as output";
    const doubts = !last.block && isSentence(last.text) ? [{ line: last.number, message }] : [];
    runs.push({
      line: first.number,
      stdin: input.map((line) => line.text),
      stdout: output.map((line) => line.text),
      doubts,
    });
    input = [];
  });
  return runs;
}
