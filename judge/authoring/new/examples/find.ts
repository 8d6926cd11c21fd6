import { Brackets } from "../../../notations/brackets.ts";
import type { Line } from "../statement/statement.ts";
import type { Doubt, Example } from "./example.ts";
import { isHeading, leadingValue } from "./prose.ts";
import { parses } from "./reading.ts";

const PROMPT = /^(\s*)(?:(>>>)(?!>) ?|(?:js|node)?(>>?)(?:[ \t]|$|(?=[\w$.]+\(|(?:const|let|var) )))/;
const CONTINUATION = /^\s*(?:\.\.\.|…)(?: |$)/;
const CODE = /^(?:(?:const|let|var|new|await) |[\p{L}\w$.]+\(|[\p{L}\w$]+ = .*[([{])/u;
const SHELL = /^\s*> (npm|npx|node|git|cd|python3?) [^=]/;
const GLUED_PROMPT = /(?<=[^>\s`'"] ?)(?=>>> [\p{L}\w.]+(?:\(| = ))/u;

/** Every prompt of a statement. `strays` are marks that stand where no example could be read. */
export function findExamples(statement: Line[]): { examples: Example[]; strays: Doubt[] } {
  const lines = statement.flatMap((line) =>
    line.block ? line : line.text.split(GLUED_PROMPT).map((text) => ({ ...line, text: text.trimEnd() })),
  );
  lines.forEach((line, at) => unquoteValue(line, lines[at - 1]));
  const examples: Example[] = [];
  const strays: Doubt[] = [];
  let session = 0;
  for (let at = 0; at < lines.length;) {
    const line = lines[at] as Line;
    const mark = markOf(line);
    if (!mark || !startsSession(line, mark)) {
      if (/(?<!>)>>> ?[\p{L}\w.]+\(/u.test(line.text)) {
        const remedy = "If it is an example, add it to the spec.";
        strays.push({
          line: line.number,
          message: "this prompt stands inside other text",
          remedy,
          leftOut: [line.text],
        });
      }
      at++;
      continue;
    }
    const isPrompt = (next: Line | undefined): boolean =>
      next !== undefined && next.block === line.block && (markOf(next) === mark || markOf(next) === ">>>");
    session++;
    do {
      const { example, end } = readExample(lines, at, isPrompt);
      examples.push({ ...example, mark, session });
      at = end;
    } while (isPrompt(lines[at]) && (lines[at - 1]?.text !== "" || startsSession(lines[at] as Line, mark)));
  }
  return { examples, strays };
}

/** In a quotation, the value under a call starts with `>` too. */
function unquoteValue(line: Line, previous: Line | undefined): void {
  const text = /^> (.*)/.exec(line.text)?.[1];
  if (line.block || !text || !previous || markOf(previous) !== ">" || !startsSession(previous, ">")) return;
  if (leadingValue(text)?.rest === "" && !CODE.test(text)) line.text = text;
}

function markOf({ text }: Line): string | undefined {
  const match = PROMPT.exec(text);
  return match?.[2] ?? match?.[3];
}

/** Outside a code block, `>` usually starts a quotation. */
function startsSession({ text, block }: Line, mark: string): boolean {
  if (mark === ">>>") return true;
  if (block) return !/^(diff|md|markdown|bash|powershell|cmd|bat)$/.test(block.language) && !SHELL.test(text);
  const source = text.replace(PROMPT, "").trim();
  return CODE.test(source) && (/[([{,]$/.test(source) || parses(source, "typescript") || parses(source, "python"));
}

function readExample(
  lines: Line[],
  start: number,
  isPrompt: (line: Line | undefined) => boolean,
): { example: Omit<Example, "mark" | "session">; end: number } {
  const first = lines[start] as Line;
  const [prefix = "", indent = ""] = PROMPT.exec(first.text) ?? [];
  const dedent = ({ text }: Line): string => (text.startsWith(indent) ? text.slice(indent.length) : text.trimStart());
  const belongs = (line: Line | undefined): line is Line =>
    line !== undefined && line.block === first.block && !isPrompt(line) && !/^\s*("""|''')$/.test(line.text);
  const brackets = new Brackets(markOf(first) === ">>>" && !/\/\/|`/.test(first.text) ? "python" : "typescript");
  const source = [first.text.slice(prefix.length).trim()];
  let at = start + 1;
  for (; ; at++) {
    brackets.read(source.at(-1) ?? "");
    const line = lines[at];
    if (!line || line.block !== first.block || isPrompt(line)) break;
    const wraps = brackets.isOpen ? line.text !== "" || first.block : /^\s*\.[a-z]\w*\(/i.test(line.text);
    if (CONTINUATION.test(line.text)) source.push(line.text.replace(CONTINUATION, ""));
    else if (wraps) source.push(dedent(line));
    else break;
  }

  const below: Line[] = [];
  for (let line = lines[at]; belongs(line); line = lines[++at]) {
    const afterGap = lines[at - 1]?.text === "";
    // In text with an empty line after every line, a value still belongs to its prompt.
    const isLateValue = below.every(({ text }) => text === "") && leadingValue(dedent(line))?.rest === "";
    if (!first.block && line.text !== "" && ((afterGap && !isLateValue) || isHeading(line.text))) break;
    below.push(line);
  }
  while (below.at(-1)?.text === "") below.pop();
  while (below[0]?.text === "") below.shift();

  const doubts = lines
    .slice(start, at)
    .flatMap(({ number, footnotes = [] }) =>
      footnotes.map((mark) => ({ line: number, message: `the raised ${mark} was taken for a footnote, and left out` })),
    );
  const example = {
    line: first.number,
    source: source.join("\n").trimEnd(),
    below: below.map(dedent),
    belowLines: below.map(({ number }) => number),
    inBlock: first.block !== undefined,
    language: first.block?.language ?? "",
    afterGap: lines[start - 1]?.text === "",
    doubts,
  };
  return { example, end: at };
}
