import { ROOT, virtualPath, type Checker, type Compiler } from "../../compile/compiler.ts";
import type { Diagnostic } from "../../compile/program.ts";
import { TypeReader, type ServerSymbol, type ServerType } from "../../compile/type-reader.ts";
import { TooComplexError } from "../../compile/typescript-server.ts";
import type { TypeCase } from "../../model/plan.ts";
import type { TypeShape } from "../../model/type-shape.ts";
import { isType, readDeclared, valueIn } from "../../source/declarations.ts";
import { parseModule, type ParsedModule } from "../../source/module.ts";
import { offerOf, usesNodeTypes, withoutAugmentations, type TypeOffer } from "../../source/type-scope.ts";

/** Code to put to the compiler, and the names that it takes from a program. */
export type Query = Pick<TypeCase, "form" | "code" | "names" | "mayLack">;

export type Inspection =
  /** Lines count in the query's own code. */
  | { kind: "done"; errors: Diagnostic[]; shape?: TypeShape | undefined }
  | { kind: "missing"; name: string }
  | { kind: "too complex" }
  | { kind: "skipped" };

export interface Subject {
  entries: readonly string[];
  files: Record<string, string>;
  /** For an exercise that is about `declare global`. */
  keepsAugmentations?: boolean | undefined;
}

const FOLDER = "/cases/";
const IT = "$it";
/** Each costs the compiler's whole limit. */
const MAX_BREAKS = 2;

/** Each query is a module of its own, which no directive or declaration in the subject can reach. */
export async function inspect(subject: Subject, queries: readonly Query[], compiler: Compiler): Promise<Inspection[]> {
  const { entries, files } = subject;
  const paths = [...new Set([...entries, ...Object.keys(files)])].filter((file) => Object.hasOwn(files, file));
  const modules = paths.map((file) => parseModule(file, files[file] ?? ""));
  const offers = new Map(queries.flatMap(({ names }) => names).map((name) => [name, offerOf(modules, name)]));
  const texts = Object.fromEntries(
    modules.map((module) => [virtualPath(module.file), textOf(module, subject, offers)]),
  );
  const written = queries.map((query) => moduleFor(query, offers, subject));
  for (const [index, { text }] of written.entries()) texts[`${FOLDER}${index}.ts`] = text;
  const withNode = [...modules, ...queries.map(({ code }) => parseModule("case.ts", code))].some(usesNodeTypes);

  const found: Inspection[] = [];
  for (let breaks = 0; found.length < queries.length && breaks < MAX_BREAKS; breaks++) {
    await compiler.withProgram(texts, withNode, async (checker) => {
      for (let index = found.length; index < queries.length && !checker.isBroken(); index++) {
        const { names, mayLack } = queries[index] as Query;
        const name = mayLack ? undefined : names.find((each) => !offers.get(each));
        const examined = async (): Promise<Inspection> =>
          name === undefined
            ? examine(checker, `${FOLDER}${index}.ts`, written[index] as Written)
            : { kind: "missing", name };
        found.push(
          await examined().catch((error: unknown) =>
            error instanceof TooComplexError ? { kind: "too complex" } : Promise.reject(error),
          ),
        );
      }
    });
  }
  return queries.map((_, index) => found[index] ?? { kind: "skipped" });
}

/** With an export for each name that is wanted of it. */
function textOf(
  module: ParsedModule,
  { keepsAugmentations }: Subject,
  offers: ReadonlyMap<string, TypeOffer | undefined>,
): string {
  const exports = [...offers].flatMap(([name, offer]) =>
    offer?.file === module.file && offer.local ? [`${offer.local} as $${name}`] : [],
  );
  const text = keepsAugmentations ? module.text : withoutAugmentations(module);
  return exports.length > 0 ? `${text}\n;export { ${exports.join(", ")} };` : text;
}

interface Written {
  text: string;
  /** Of the name whose type is asked. */
  position?: number;
  asks?: "value" | "class" | "declaration";
}

/** The imports take the first line, so that the code keeps its lines after it. */
function moduleFor(
  { form, code, names }: Query,
  offers: ReadonlyMap<string, TypeOffer | undefined>,
  subject: Subject,
): Written {
  const imports = names.flatMap((name) => {
    const offer = offers.get(name);
    return offer
      ? [`import { ${offer.exported ?? `$${name}`} as ${name} } from ${JSON.stringify(virtualPath(offer.file))};`]
      : [];
  });
  const head = `${imports.join("")}\n`;
  const around = (before: string, after: string, asks: Written["asks"] = "value"): Written => {
    return { text: `${head}${before}${IT}${after}`, position: head.length + before.length, asks };
  };
  if (form === "accepts" || form === "rejects") return { text: head + code };
  if (form === "type") return around("declare const ", `: ${code}\n;`);
  if (form === "typeOf") {
    const last = parseModule("case.ts", code).tree.body.at(-1);
    const start = last?.type === "ExpressionStatement" ? last.start : 0;
    return around(`${code.slice(0, start)};const `, ` = (${code.slice(start).replace(/;$/, "")}\n);`);
  }
  const offer = offers.get(code);
  const declared = offer && readDeclared({ entry: offer.file, files: subject.files }).byName.get(offer.local ?? code);
  const nodes = declared?.map(({ node }) => node) ?? [];
  if (nodes.length > 0 && nodes.every(isType)) return around(`export type { ${code} as `, " };", "declaration");
  if (!nodes.some((node) => valueIn(node)?.type.startsWith("Class")))
    return around("declare const ", `: typeof ${code};`);
  return around(
    "declare const ",
    `: typeof ${code}, keys: keyof typeof ${code} | keyof (typeof ${code})["prototype"];`,
    "class",
  );
}

async function examine(
  { ask, errorsIn }: Checker,
  file: string,
  { text, position, asks }: Written,
): Promise<Inspection> {
  const errors = (await errorsIn(file))
    .filter(({ line }) => line > 1)
    .map((error) => ({ ...error, line: error.line - 1 }));
  if (position === undefined || errors.length > 0) return { kind: "done", errors };
  const typeAt = (at: number): Promise<ServerType> => ask("getTypeAtPosition", { file, position: at });
  const declaredType = async (): Promise<ServerType> => {
    const alias = await ask<ServerSymbol>("getSymbolAtPosition", { file, position });
    const { reference } = await ask<ServerSymbol>("getAliasedSymbol", { symbol: alias.reference });
    return ask("getDeclaredTypeOfSymbol", { symbol: reference });
  };
  const isOwn = (declaration: string): boolean =>
    declaration.includes(`.${ROOT}`) || declaration.includes(`.${FOLDER}`);
  const keys =
    asks === "class" ? await new TypeReader(ask, isOwn).read(await typeAt(text.lastIndexOf("keys: keyof"))) : undefined;
  const names = keys?.flatMap((node) =>
    node.is === "plain" ? [node.text.startsWith('"') ? String(JSON.parse(node.text)) : node.text] : [],
  );
  const reader = new TypeReader(ask, isOwn, names && new Set(names));
  return {
    kind: "done",
    errors,
    shape: await reader.read(await (asks === "declaration" ? declaredType() : typeAt(position))),
  };
}
