import { tsPlugin } from "@sveltejs/acorn-typescript";
import { Parser, type Comment, type Options, type Program } from "acorn";
import { parse as parseLoosely } from "acorn-loose";
import { withDeadline } from "../base/deadline.ts";
import { messageOf } from "../base/problem.ts";
import type { Sources } from "../base/sources.ts";
import { TextCache } from "../base/text-cache.ts";
import { standardise } from "./standard-tree.ts";
import { holds, mayHaveTypeArguments } from "./tree.ts";

export interface SyntaxProblem {
  /** Absent when the parser ran out of time or stack. */
  offset?: number;
  text: string;
}

/** One parse of a file, for every question about it. It is shared, so nobody may change the tree. */
export interface ParsedModule {
  file: string;
  text: string;
  language: "javascript" | "typescript" | "json";
  /** Without statements for JSON, and for text that does not parse. */
  tree: Program;
  comments: Comment[];
  /** For TypeScript this is only our parser's view: the compiler decides what is valid. */
  problem?: SyntaxProblem;
}

type Reading = Pick<ParsedModule, "tree" | "comments" | "problem">;

export const PARSE_LIMIT_MS = 5000;
/** Shorter JavaScript parses in an instant whatever it holds. TypeScript's parser backtracks, so it is always watched. */
const WATCHED_LENGTH = 30_000;
const MAX_REMEMBERED_LENGTH = 500_000;
const EMPTY: Reading = { tree: { type: "Program", start: 0, end: 0, body: [], sourceType: "script" }, comments: [] };

const AS_MODULE: Options = { ecmaVersion: "latest", sourceType: "module" };
const AS_SCRIPT: Options = { ecmaVersion: "latest", sourceType: "commonjs" };

const remembered = new TextCache<ParsedModule>(MAX_REMEMBERED_LENGTH);
let typeScriptParser: typeof Parser | undefined;

/** The parsers are plain JavaScript and are held to a time limit, so the text may be a student's. It never throws. */
export function parseModule(file: string, text: string): ParsedModule {
  const key = `${file}\0${text}`;
  return remembered.get(key) ?? remembered.keep(key, { file, text, ...read(file, text) });
}

/** The code among the sources, the entry first. */
export function modulesOf({ entry, files }: Sources): ParsedModule[] {
  const others = Object.keys(files).filter((file) => file !== entry && languageOf(file)?.endsWith("script"));
  return [entry, ...others].map((file) => parseModule(file, files[file] ?? ""));
}

/** The tree, or for text that does not parse the nearest one. It tells what was meant, never what runs. */
export function mendedTree({ tree, text, problem }: ParsedModule): Program {
  if (problem?.offset === undefined) return tree;
  try {
    return withDeadline(PARSE_LIMIT_MS, () => parseLoosely(text, AS_MODULE));
  } catch {
    return tree;
  }
}

/** A script again, as if it began with "use strict". */
export function parseStrictly(script: ParsedModule): ParsedModule {
  return { ...script, ...firstReading(Parser, script.text, [{ ...AS_SCRIPT, strict: true }], true) };
}

/** Undefined when the name does not tell. */
export function languageOf(file: string): ParsedModule["language"] | undefined {
  if (/\.json$/i.test(file)) return "json";
  if (/\.[cm]?ts$/i.test(file)) return "typescript";
  return /\.[cm]?js$/i.test(file) ? "javascript" : undefined;
}

function read(file: string, text: string): Omit<ParsedModule, "file" | "text"> {
  const language = languageOf(file);
  if (language === "json") return { language, ...EMPTY };
  if (language === "typescript") return { language, ...readTypeScript(text) };
  const goals = /\.mjs$/i.test(file) ? [AS_MODULE] : /\.cjs$/i.test(file) ? [AS_SCRIPT] : [AS_MODULE, AS_SCRIPT];
  const plain = firstReading(Parser, text, goals, text.length >= WATCHED_LENGTH);
  if (language || (!plain.problem && !mayHaveTypeArguments(plain.tree))) return { language: "javascript", ...plain };
  // Without a telling name, what is not plain JavaScript is TypeScript.
  const typed = readTypeScript(text);
  const isTyped = plain.problem !== undefined || holds(typed.tree, ({ type }) => type.startsWith("TS"));
  return isTyped ? { language: "typescript", ...typed } : { language: "javascript", ...plain };
}

function readTypeScript(text: string): Reading {
  typeScriptParser ??= Parser.extend(tsPlugin());
  const goals = [AS_MODULE, AS_SCRIPT].map((goal) => ({ ...goal, locations: true }));
  const reading = firstReading(typeScriptParser, text, goals, true);
  return { ...reading, tree: standardise(reading.tree) };
}

/** If no goal fits, the one that got furthest is taken to be meant. */
function firstReading(parser: typeof Parser, text: string, goals: Options[], isWatched: boolean): Reading {
  let problem: SyntaxProblem | undefined;
  for (const goal of goals) {
    // By position, because a parser that backtracks meets a comment twice.
    const comments = new Map<number, Comment>();
    const onComment = (isBlock: boolean, value: string, start: number, end: number): unknown =>
      comments.set(start, { type: isBlock ? "Block" : "Line", value, start, end });
    const parse = (): Program => parser.parse(text, { ...goal, onComment });
    try {
      return { tree: isWatched ? withDeadline(PARSE_LIMIT_MS, parse) : parse(), comments: [...comments.values()] };
    } catch (error) {
      const { pos } = error as { pos?: number };
      const text = messageOf(error).replace(/ \(\d+:\d+\)$/, "");
      if (pos === undefined) return { ...EMPTY, problem: { text } };
      if (pos > (problem?.offset ?? -1)) problem = { offset: pos, text };
    }
  }
  return { ...EMPTY, problem };
}
