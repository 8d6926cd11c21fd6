import { parser } from "@lezer/python";
import { applyEdits, insertAt, type Edit } from "../../../source/edits.ts";
import { NotationError } from "../../notation.ts";

/** A node of the grammar's tree, without its comments. A keyword or a mark is named by its own text. */
export interface Node {
  name: string;
  text: string;
  /** Its offset in the source. */
  from: number;
  children: Node[];
}

const MAX_NESTING = 200;

export class PythonSyntaxError extends NotationError {
  /** `line` counts from 0, in the source that was parsed. */
  constructor(
    source: string,
    offset: number,
    readonly line = source.slice(0, offset).trimEnd().split("\n").length - 1 + Number(startsLine(source, offset)),
  ) {
    const rest = source.slice(offset).trim().split("\n")[0]?.slice(0, 30);
    super(rest ? `invalid Python at \`${rest}\`` : "invalid Python: it ends too early", {
      remedy: /[‘’“”]/.test(source)
        ? "Replace the curly quotes by straight ones."
        : "Check the brackets and quotes, and look for a typographic dash or space.",
    });
  }
}

function startsLine(source: string, offset: number): boolean {
  return /\S\s*\n\s*$/.test(source.slice(Math.max(0, offset - 200), offset)) && source.slice(offset).trim() !== "";
}

export function parseTree(source: string): Node {
  const path: Node[] = [{ name: "", text: "", from: 0, children: [] }];
  const zeros: Edit[] = [];
  let errorAt: number | undefined;
  parser.parse(source).iterate({
    enter({ name, from, to, type }) {
      const node = { name, from, text: source.slice(from, to), children: [] };
      // The grammar takes any character beyond ASCII for a letter, curly quotes too.
      const isBadName = /^(Variable|Property)Name$/.test(name) && !/^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(node.text);
      if (type.isError || isBadName) errorAt ??= from;
      // The grammar takes the point of `1.` for the start of an attribute.
      if (name === "Number" && source[to] === "." && /^[\d_]+$/.test(node.text)) zeros.push(insertAt(to + 1, "0"));
      if (name !== "Comment") path.at(-1)?.children.push(node);
      if (path.push(node) > MAX_NESTING) {
        throw new NotationError("this is nested too deeply", { remedy: "Build it in several steps." });
      }
    },
    leave: () => void path.pop(),
  });
  if (zeros.length > 0) return parseTree(applyEdits(source, zeros));
  if (errorAt !== undefined) throw new PythonSyntaxError(source, errorAt);
  return child(path[0]?.children ?? [], 0);
}

export function child(nodes: readonly Node[], index: number): Node {
  const node = nodes.at(index);
  if (!node) throw new NotationError("invalid Python: a part is missing");
  return node;
}

/** The runs of nodes between separators. */
export function splitAt(nodes: readonly Node[], separator: string): Node[][] {
  const runs: Node[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs;
}

export const commaSeparated = (nodes: readonly Node[]): Node[][] => splitAt(nodes, ",").filter((run) => run.length > 0);

export function unsupported(nodes: readonly Node[], remedy = "Write this step in a simpler way."): never {
  const text = nodes.map((node) => node.text).join(" ");
  throw new NotationError(`cannot translate \`${text.split("\n")[0]?.slice(0, 60)}\``, { remedy });
}
