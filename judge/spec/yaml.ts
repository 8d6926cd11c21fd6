import { Composer, isScalar, Lexer, Parser, Schema, type CST, type ScalarTag } from "yaml";
import { Positions } from "../base/positions.ts";
import { InputError, type Problem } from "../base/problem.ts";
import { MAX_NESTING, MAX_SPEC_BYTES, MEGABYTE } from "./limits.ts";
import type { YamlNode, YamlScalar } from "./nodes.ts";
import { explainSyntaxError } from "./yaml-traps.ts";
import { TOO_DEEP, TreeBuilder } from "./yaml-tree.ts";

export interface YamlDocument {
  root: YamlNode;
  positions: Positions;
  /** Duplicate keys and bad merges: errors that still leave a tree, so that a reader can add its own to them. */
  problems: Problem[];
}

/** Takes text with LF line ends. Throws an `InputError` if it is empty, not YAML, or past a limit. */
export function parseYaml(source: string, file: string, { keysMayRepeat = false } = {}): YamlDocument {
  if (source.length > MAX_SPEC_BYTES) {
    throw new InputError({ file, message: `this file is larger than the limit of ${MAX_SPEC_BYTES / MEGABYTE} MB` });
  }
  const positions = new Positions(file, source);
  const builder = new TreeBuilder(positions, keysMayRepeat);
  // What a scalar means is for its reader to say, so here all of them are text.
  const composer = new Composer({ schema: "failsafe", resolveKnownTags: false, merge: false, uniqueKeys: false });
  const roots: YamlNode[] = [];
  for (const { errors, contents } of composer.compose(tokensOf(source, builder))) {
    // The library reads a key such as `[a, b]` after another rightly, and then complains of a comment.
    const error = errors.find(({ message }) => message !== "Map comment with trailing content");
    const mended = error && withoutTabbedComments(positions, error.pos[0]);
    if (mended) return parseYaml(mended, file, { keysMayRepeat });
    if (error) throw new InputError(explainSyntaxError(positions, error));
    const node = builder.node(contents, 0);
    if (node.end > node.start) roots.push(node);
  }
  const [root, second] = roots;
  if (second) builder.refuse(second.start, "a second YAML document starts here", "Remove the `---` above it.");
  if (root) return { root, positions, problems: builder.problems };
  return builder.refuse(0, "this file is empty", "Write at least one tab with a case in it, or remove the file.");
}

/** After a `|` block, the library refuses a comment that is indented with a tab. Every offset stays as it is. */
function withoutTabbedComments(positions: Positions, offset: number): string | undefined {
  const spaces = /^( *)\t[ \t]*#/.exec(positions.lineText(positions.place(offset).line))?.[1];
  return spaces === undefined
    ? undefined
    : positions.source.replace(new RegExp(`^( {0,${spaces.length}})\t(?=[ \t]*#)`, "gm"), "$1#");
}

/** The composer recurses, so nesting is refused before it gets there. */
function* tokensOf(source: string, builder: TreeBuilder): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_NESTING + 2) builder.refuse(parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

/** Reads a scalar's text as null, a boolean or a number, where that version of YAML does. */
export function scalarReader(schema: "core" | "yaml-1.1", intAsBigInt = false): (text: string) => unknown {
  const tags = new Schema({ schema }).tags.filter((tag): tag is ScalarTag => /:(null|bool|int|float)$/.test(tag.tag));
  return (text) => {
    const tag = tags.find(({ test }) => test?.test(text));
    const value = tag ? tag.resolve(text, () => undefined, { intAsBigInt }) : text;
    return isScalar(value) ? value.value : value;
  };
}

const readCore = scalarReader("core");

/** What YAML 1.2 makes of a scalar: null, a boolean, a number or a string. */
export function typedValue({ style, text, tag }: YamlScalar): unknown {
  return style === "plain" && tag !== "!!str" ? readCore(text) : text;
}
