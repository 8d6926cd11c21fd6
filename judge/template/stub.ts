import type { Node } from "@oxc-project/types";
import type { Language } from "../base/language.ts";
import { spellings } from "../base/names.ts";
import { codeIn } from "../items/kinds.ts";
import { TEMPLATE_WORDS } from "../messages/template.ts";
import type { Code } from "../model/code.ts";
import { conventionsOf } from "../model/conventions.ts";
import { itemsIn, type Plan, type Tab } from "../model/plan.ts";
import { isSuite } from "../notations/formats.ts";
import { readSuite } from "../notations/tested/folder.ts";
import { isType, readDeclared, valueIn, type Declaration } from "../source/declarations.ts";
import { resolveImport } from "../source/imports.ts";
import { modulesOf, parseModule } from "../source/module.ts";
import { EXITS, THROWS } from "../source/stub/placeholder.ts";
import { printClass, printFunction, printMethod, printModule } from "../source/stub/print.ts";
import { classLines, routineOf, type Style } from "../source/stub/signatures.ts";
import { TypeCopier } from "../source/stub/types.ts";
import { isCallable, keyName, nodesIn, typedTree } from "../source/typed.ts";
import { mentions } from "./data-files.ts";

export interface Stub {
  name: "submission.ts" | "submission.js";
  text: string;
}

export interface StubOptions {
  language: Language;
  /** Bodies end the process, for tests that an exception would satisfy. */
  exits?: boolean;
}

/** The signatures that the exercise asks for and the types that they need, with nothing else of the reference. */
export function writeStub(path: string, plan: Plan, description: string, { language, exits }: StubOptions): Stub {
  const declared = readDeclared(plan.reference);
  const visible = codeIn({ tabs: plan.tabs.filter(({ hidden }) => !hidden) });
  const calls = visible.flatMap((code) =>
    nodesIn(typedTree(parseModule("step.js", `async () => {${code?.body}\n}`)), true),
  );
  const typed = isTyped(path, plan);
  const style: Style = {
    typed,
    types: new TypeCopier(declared),
    body: exits ? EXITS : THROWS,
    isNamed: (name) => calls.some((node) => keyName(node) === name) || description.includes(name),
  };
  const needsOf = (codes: (Code | undefined)[]): string[] =>
    codes
      .flatMap((code) => code?.needs ?? [])
      .map((name) => spellings(name).find((twin) => declared.byName.has(twin)) ?? name);
  const typeNamesIn = (tabs: Tab[]): string[] =>
    itemsIn({ tabs }).flatMap((item) => (item.kind === "type" ? item.names : []));
  // Their types are what the exercise asks for.
  const untyped = typeNamesIn(plan.tabs);
  const tested = [...needsOf(codeIn(plan)), ...untyped];
  const wanted = new Set([
    ...needsOf(visible),
    ...typeNamesIn(plan.tabs.filter(({ hidden }) => !hidden)).filter((name) => declared.byName.has(name)),
    ...(plan.tested?.names ?? []),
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
    const imported = all.length === 0 ? importLineFor(name, plan) : undefined;
    if (imported) blocks.set(name, [imported]);
    else if (own.length > 0)
      blocks.set(
        name,
        untyped.includes(name)
          ? untypedLines(name, own, mark, calls, style)
          : own.flatMap((each) => linesOf(name, each, mark, calls, style)),
      );
    else if (wanted.has(name)) blocks.set(name, guessedLines(name, prefix, calls, style));
    for (const type of style.types.named) pending.add(type);
  }

  const order = [...declared.byName.keys()];
  const rank = (name: string): number => (blocks.get(name)?.[0]?.startsWith("import ") ? -2 : order.indexOf(name));
  const placed = new Set<string>();
  // A class cannot stand before the one that it extends, which may come from another file.
  const place = (name: string, below: string[]): void => {
    const value = declared.byName
      .get(name)
      ?.map(({ node }) => valueIn(node))
      .find((node) => node?.type.startsWith("Class"));
    const parent = value && "superClass" in value && value.superClass ? keyName(value.superClass) : undefined;
    if (parent !== undefined && blocks.has(parent) && !below.includes(parent)) place(parent, [...below, name]);
    placed.add(name);
  };
  for (const name of [...blocks.keys()].sort((a, b) => rank(a) - rank(b))) place(name, []);
  const parts = [...placed].map((name) => blocks.get(name) ?? []);
  if (codeIn(plan).includes(undefined) || parts.length === 0)
    parts.push([`// ${TEMPLATE_WORDS[language].writeProgram}`, ...(parts.length === 0 ? style.body : [])]);
  return { name: typed ? "submission.ts" : "submission.js", text: printModule(parts) };
}

/** For a name that the reference takes from a provided module or a package. */
function importLineFor(name: string, { reference, beside, packages }: Plan): string | undefined {
  for (const module of reference ? modulesOf(reference) : []) {
    for (const node of typedTree(module).body) {
      const part =
        node.type === "ImportDeclaration" ? node.specifiers.find(({ local }) => local.name === name) : undefined;
      if (node.type !== "ImportDeclaration" || !part) continue;
      const file = resolveImport(module.file, node.source.value, (path) => beside?.provided.includes(path) === true);
      if (file === undefined && !Object.hasOwn(packages?.entries ?? {}, node.source.value)) continue;
      const text = module.text.slice(part.start, part.end);
      const from = file === undefined ? node.source.value : `./${file}`;
      return `import ${node.importKind === "type" ? "type " : ""}${part.type === "ImportSpecifier" ? `{ ${text} }` : text} from "${from}";`;
    }
  }
  return undefined;
}

function isTyped(path: string, { reference }: Plan): boolean {
  if (isSuite(path)) return readSuite(path).language === "typescript";
  return !reference?.entry.endsWith(".js");
}

function linesOf(name: string, declaration: Declaration, prefix: string, calls: Node[], style: Style): string[] {
  const { node, module } = declaration;
  if (node.type === "ImportDeclaration") {
    const [specifier] = node.specifiers;
    const text = module.text.slice(specifier?.start, specifier?.end).replace(/^type /, "");
    return [`import ${specifier?.type === "ImportSpecifier" ? `{ ${text} }` : text} from "${node.source.value}";`];
  }
  // It may have been imported under another name.
  if (/^TS(TypeAlias|Interface|Enum)Declaration$/.test(node.type))
    return [prefix + style.types.copy(node, module).replace(/(?<=\b(?:type|interface|enum)\s+)[^\s<={]+/, () => name)];
  const isVariable = node.type === "VariableDeclarator";
  const value = valueIn(node);
  const annotation = style.types.copy(isVariable && style.typed ? node.id.typeAnnotation : undefined, module);
  if (isCallable(value)) {
    const routine = routineOf(annotation ? "" : name, value, module, style);
    const modifiers = annotation ? `${prefix}const ${name}${annotation} = ` : prefix;
    return [...typeComment(declaration, style), ...printFunction({ ...routine, modifiers })];
  }
  if (value?.type === "ClassDeclaration" || value?.type === "ClassExpression") {
    const [head, ...rest] = classLines(name, value, module, style);
    return [prefix + head, ...rest];
  }
  const type = annotation || `: ${style.types.infer(value, module) ?? "any"}`;
  if (type === ": any") return guessedLines(name, prefix, calls, style);
  return [`${prefix}const ${name}${style.typed ? `${type} = undefined!` : " = undefined"};`];
}

function untypedLines(
  name: string,
  declarations: Declaration[],
  prefix: string,
  calls: Node[],
  style: Style,
): string[] {
  const values = declarations.filter(({ node }) => !isType(node) && node.type !== "TSDeclareFunction");
  const [type] = declarations.flatMap(({ node }) => (isType(node) && "typeParameters" in node ? [node] : []));
  const parameters = (type?.typeParameters?.params ?? []).flatMap((each) =>
    each.type === "TSTypeParameter" ? each.name.name : [],
  );
  return [
    ...(type ? [`${prefix}type ${name}${parameters.length > 0 ? `<${parameters.join(", ")}>` : ""} = unknown;`] : []),
    ...values.flatMap((each) =>
      each.node.type === "TSEnumDeclaration"
        ? `${prefix}enum ${name} {}`
        : linesOf(name, each, prefix, calls, { ...style, typed: false, isBlank: style.typed }),
    ),
  ];
}

/** A start for a student's own tests. */
export function testsStub({ name }: Stub, { tested }: Plan, language: Language): Record<string, string> {
  if (!tested) return {};
  const imports = `import { expect, test } from "vitest";\nimport { ${tested.names.join(", ")} } from "./${name}";`;
  return {
    [name.replace(".", ".test.")]: `${imports}\n\ntest.todo(${JSON.stringify(TEMPLATE_WORDS[language].writeTests)});\n`,
  };
}

/** For a name whose declaration shows nothing: what the tests do with it. */
function guessedLines(name: string, prefix: string, calls: Node[], { typed, body }: Style): string[] {
  const isCalledBy = (type: Node["type"]): boolean =>
    calls.some((node) => {
      const callee = node.type === type && "callee" in node ? node.callee : undefined;
      return (
        callee &&
        keyName(callee.type === "SequenceExpression" ? (callee.expressions.at(-1) ?? callee) : callee) === name
      );
    });
  const parameters = typed ? "...args: any[]" : "...args";
  if (isCalledBy("NewExpression"))
    return printClass(`${prefix}class ${name}`, [printMethod({ name: "constructor", parameters, body })]);
  if (isCalledBy("CallExpression"))
    return printFunction({ modifiers: prefix, name, parameters, returns: typed ? "any" : undefined, body });
  return [`${prefix}const ${name}${typed ? ": any" : ""} = undefined;`];
}

/** The types in a JavaScript function's JSDoc, without the prose. */
function typeComment({ module, start }: Declaration, { typed }: Style): string[] {
  const comment = module.comments.findLast(({ end }) => end <= start);
  if (typed || !comment || module.text.slice(comment.end, start).trim() !== "") return [];
  const tags = comment.value.match(/@param +\{.*?\} +(?:[\w$]+|\[[\w$]+)|@returns? +\{.*?\}(?=\s|$)/g) ?? [];
  return tags.length > 0 ? ["/**", ...tags.map((tag) => ` * ${tag.replace(/\[[\w$]+$/, "$&]")}`), " */"] : [];
}
