import type { Language } from "../../base/language.ts";
import { spellings } from "../../base/names.ts";
import { conventionsOf } from "../../model/conventions.ts";
import type { Code } from "../../model/code.ts";
import type { Plan, Tab } from "../../model/plan.ts";
import { isCallable } from "../../source/types/functions.ts";
import { isSuite } from "../../spec/exercise.ts";
import { readSuite } from "../../notations/tested/folder.ts";
import { mentions } from "../data-files.ts";
import { TEMPLATE_WORDS } from "../words.ts";
import { readDeclared, type Declaration } from "./module.ts";
import { classLines, functionLines, type Style } from "./signatures.ts";
import { TypeCopier } from "./types.ts";

export interface Stub {
  name: "submission.ts" | "submission.js";
  text: string;
}

export interface StubOptions {
  language: Language;
  /** Bodies end the process, for tests that an exception would satisfy. */
  exits?: boolean;
}

const THROWS = ['throw new Error("not implemented");'];
const EXITS = ['console.error("not implemented");', "process.exit(70);"];

/** The signatures that the exercise asks for and the types that they need, with nothing else of the reference. */
export function writeStub(path: string, plan: Plan, description: string, { language, exits }: StubOptions): Stub {
  const declared = readDeclared(plan.reference);
  const visible = codeOf(plan.tabs.filter(({ hidden }) => !hidden));
  const calls = visible.map((code) => code?.body ?? "").join("\n");
  const typed = isTyped(path, plan);
  const style: Style = {
    typed,
    types: new TypeCopier(declared),
    body: exits ? EXITS : THROWS,
    isNamed: (name) => `${calls}\n${description}`.includes(name),
  };
  const needsOf = (codes: (Code | undefined)[]): string[] =>
    codes
      .flatMap((code) => code?.needs ?? [])
      .map((name) => spellings(name).find((twin) => declared.byName.has(twin)) ?? name);
  const tested = needsOf(codeOf(plan.tabs));
  const wanted = new Set([
    ...needsOf(visible),
    ...[...declared.exported].filter((name) => tested.includes(name) || mentions(description, name)),
    ...tested.filter((name) => mentions(description, name)),
  ]);

  const prefix = conventionsOf(plan).esModules ? "export " : "";
  const blocks = new Map<string, string[]>();
  const pending = new Set(wanted);
  for (const name of pending) {
    const mark = wanted.has(name) || declared.exported.has(name) ? prefix : "";
    const all = declared.byName.get(name) ?? [];
    // A type's name can be that of a value too, or that of a type parameter.
    const own = wanted.has(name) ? all : all.filter(({ node }) => /^(TS\w+|Class|Import)Declaration$/.test(node.type));
    if (own.length > 0)
      blocks.set(
        name,
        own.flatMap((each) => linesOf(name, each, mark, calls, style)),
      );
    else if (wanted.has(name)) blocks.set(name, guessedLines(name, prefix, calls, style));
    for (const type of style.types.named) pending.add(type);
  }

  const order = [...declared.byName.keys()];
  const rank = (name: string): number => (blocks.get(name)?.[0]?.startsWith("import ") ? -2 : order.indexOf(name));
  const parts = [...blocks.keys()].sort((a, b) => rank(a) - rank(b)).map((name) => blocks.get(name) ?? []);
  if (codeOf(plan.tabs).includes(undefined) || parts.length === 0)
    parts.push([`// ${TEMPLATE_WORDS[language].writeProgram}`, ...(parts.length === 0 ? style.body : [])]);
  const text = `${parts.map((lines) => lines.join("\n")).join("\n\n")}\n`;
  return { name: typed ? "submission.ts" : "submission.js", text };
}

/** Undefined for what runs the submission as a program. */
function codeOf(tabs: Tab[]): (Code | undefined)[] {
  return tabs.flatMap(({ cases, properties }) => [
    ...cases.flatMap(({ steps }) => steps.map(({ code }) => code)),
    ...properties.map(({ call }) => call?.code),
  ]);
}

function isTyped(path: string, { reference }: Plan): boolean {
  if (isSuite(path)) return readSuite(path).language === "typescript";
  return !reference?.entry.endsWith(".js");
}

function linesOf(name: string, declaration: Declaration, prefix: string, calls: string, style: Style): string[] {
  const { node, module } = declaration;
  if (node.type === "ImportDeclaration") {
    const [specifier] = node.specifiers;
    const text = module.source.slice(specifier?.start, specifier?.end).replace(/^type /, "");
    return [`import ${specifier?.type === "ImportSpecifier" ? `{ ${text} }` : text} from "${node.source.value}";`];
  }
  // It may have been imported under another name.
  if (/^TS(TypeAlias|Interface|Enum)Declaration$/.test(node.type))
    return [prefix + style.types.copy(node, module).replace(/(?<=\b(?:type|interface|enum)\s+)[^\s<={]+/, () => name)];
  const isVariable = node.type === "VariableDeclarator";
  const value = isVariable ? node.init : node;
  const annotation = style.types.copy(isVariable ? node.id.typeAnnotation : undefined, module);
  if (isCallable(value)) {
    const keyword = `${value.async ? "async " : ""}function${value.generator ? "*" : ""} `;
    const head = annotation ? `const ${name}${annotation} = ${keyword}` : keyword + name;
    return [...typeComment(declaration, style), ...functionLines(prefix + head, value, module, style)];
  }
  if (value?.type === "ClassDeclaration" || value?.type === "ClassExpression") {
    const [head, ...rest] = classLines(name, value, module, style);
    return [prefix + head, ...rest];
  }
  const type = annotation || `: ${style.types.infer(value, module) ?? "any"}`;
  if (type === ": any") return guessedLines(name, prefix, calls, style);
  return [`${prefix}const ${name}${style.typed ? `${type} = undefined!` : " = undefined"};`];
}

/** For a name whose declaration shows nothing: what the tests do with it. */
function guessedLines(name: string, prefix: string, calls: string, { typed, body }: Style): string[] {
  const pattern = `(?<![\\w$.])${name.replaceAll("$", "\\$")}`;
  const parameters = typed ? "(...args: any[])" : "(...args)";
  const inner = body.map((line) => `  ${line}`);
  if (new RegExp(`new ${pattern}\\b`).test(calls))
    return [
      `${prefix}class ${name} {`,
      ...[`constructor${parameters} {`, ...inner, "}"].map((line) => `  ${line}`),
      "}",
    ];
  if (new RegExp(`${pattern}\\(`).test(calls))
    return [`${prefix}function ${name}${parameters}${typed ? ": any" : ""} {`, ...inner, "}"];
  return [`${prefix}const ${name}${typed ? ": any" : ""} = undefined;`];
}

/** The types in a JavaScript function's JSDoc, without the prose. */
function typeComment({ module, start }: Declaration, { typed }: Style): string[] {
  const comment = module.comments.findLast(({ end }) => end <= start);
  if (typed || !comment || module.source.slice(comment.end, start).trim() !== "") return [];
  const tags = comment.value.match(/@param +\{.*?\} +(?:[\w$]+|\[[\w$]+)|@returns? +\{.*?\}(?=\s|$)/g) ?? [];
  return tags.length > 0 ? ["/**", ...tags.map((tag) => ` * ${tag.replace(/\[[\w$]+$/, "$&]")}`), " */"] : [];
}
