import type { Sources } from "../base/sources.ts";

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
const DECLARATION = new RegExp(
  String.raw`^(?:[ \t]*export +(?:default +)?)?(?:async +|abstract +)?(function|class|(?:const +)?enum|const|let|var)[ *]+(${NAME})`,
  "gmu",
);
const LIST = /^(?:export(?: default| const)?|import|const|module\.exports *=) *[{[]([^}\]]{0,5000})/gm;
const ASSIGNED = new RegExp(String.raw`^(?:module\.)?exports\.(${NAME})`, "gmu");
const LISTED = new RegExp(String.raw`(${NAME})\s*(?:[,:(]|$)`, "gu");

/** The names that a module declares at its top level, found without a parser, and whether each is callable. */
export function topLevelNames(sources: Sources | undefined): Map<string, { callable: boolean }> {
  const entry = sources?.files[sources.entry] ?? "";
  const text = /^export \*/m.test(entry) ? Object.values(sources?.files ?? {}).join("\n") : entry;
  const names = new Map<string, { callable: boolean }>();
  const listed = [...text.matchAll(LIST)].flatMap(([, list = ""]) => [...list.matchAll(LISTED)]);
  for (const [, name = ""] of [...listed, ...text.matchAll(ASSIGNED)]) names.set(name, { callable: false });
  for (const [, keyword, name = ""] of text.matchAll(DECLARATION)) {
    names.set(name, { callable: keyword === "function" || keyword === "class" });
  }
  return names;
}
