import { ROOT, virtualPath, type Checker, type Compiler } from "../../compile/compiler.ts";
import type { Diagnostic } from "../../compile/program.ts";
import { declarationsOf, withSurroundings } from "../../compile/surroundings.ts";
import { TypeReader, type ServerSymbol, type ServerType } from "../../compile/type-reader.ts";
import { TooComplexError } from "../../compile/typescript-server.ts";
import type { TypeShape } from "../../model/type-shape.ts";
import { parseModule } from "../../source/module.ts";
import { offerOf, usesNodeTypes } from "../../source/type-scope.ts";
import { moduleFor, textOf, type Query, type Subject, type Written } from "./modules.ts";

export type Inspection =
  /** Lines count in the query's own code. */
  | { kind: "done"; errors: Diagnostic[]; shape?: TypeShape | undefined }
  | { kind: "missing"; name: string }
  | { kind: "too complex" }
  | { kind: "skipped" };

const FOLDER = "/cases/";
/** Each costs the compiler's whole limit. */
const MAX_BREAKS = 2;

/** Each query is a module of its own, which no directive or declaration in the subject can reach. */
export async function inspect(subject: Subject, queries: readonly Query[], compiler: Compiler): Promise<Inspection[]> {
  const { entries, plan } = subject;
  const files = withSurroundings(plan, subject.files);
  const paths = [...new Set([...entries, ...Object.keys(subject.files), ...Object.keys(files)])].filter((file) =>
    Object.hasOwn(files, file),
  );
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
    await compiler.withProgram(texts, withNode, declarationsOf(plan), async (checker) => {
      for (let index = found.length; index < queries.length && !checker.isBroken(); index++) {
        const { names, mayLack } = queries[index] as Query;
        const name = mayLack ? undefined : names.find((each) => !offers.get(each));
        const examined = async (): Promise<Inspection> =>
          name === undefined
            ? examine(checker, `${FOLDER}${index}.ts`, written[index] as Written, queries[index] as Query)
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

async function examine(
  { ask, errorsIn }: Checker,
  file: string,
  { text, position, asks, restriction }: Written,
  { form, code, names: taken, classes }: Query,
): Promise<Inspection> {
  const errors = (await errorsIn(file))
    .filter(({ line }) => line > 1)
    .map((error) => ({ ...error, line: error.line - 1 }));
  if (position === undefined || errors.length > 0) return { kind: "done", errors };
  const typeAt = (at: number): Promise<ServerType> => ask("getTypeAtPosition", { file, position: at });
  const declaredType = async (at: number): Promise<ServerType> => {
    const alias = await ask<ServerSymbol>("getSymbolAtPosition", { file, position: at });
    const { reference } = await ask<ServerSymbol>("getAliasedSymbol", { symbol: alias.reference });
    return ask("getDeclaredTypeOfSymbol", { symbol: reference });
  };
  const isOwn = (declaration: string): boolean =>
    declaration.includes(`.${ROOT}`) || declaration.includes(`.${FOLDER}`);
  const view = { isOwn, classes, defaultName: taken[0] ?? code, showsValues: form === "signature" };
  const keys =
    asks === "class" ? await new TypeReader(ask, view).read(await typeAt(text.lastIndexOf("keys: keyof"))) : undefined;
  const names = keys?.flatMap((node) =>
    node.is === "plain" ? [node.text.startsWith('"') ? String(JSON.parse(node.text)) : node.text] : [],
  );
  const reader = new TypeReader(ask, view, names && new Set(names));
  const type = await (asks === "declaration" ? declaredType(position) : typeAt(position));
  const shape = await (asks === "both"
    ? reader.readPair(type, await declaredType(text.lastIndexOf("$declared")))
    : reader.read(type));
  return {
    kind: "done",
    errors,
    shape: shape.map((node, at) => (at === 0 && restriction ? { ...node, restriction } : node)),
  };
}
