import { alternatives, propertyName, typeOf } from "./guess.ts";
import type { ClassOutline, Outline, Routine } from "./outline.ts";
import { parametersOf } from "./parameters.ts";

const HEADER = "// Stubs, with names and types guessed from the examples. Correct them, and write the bodies.";

const notWritten = (what: string): string => `throw new Error(${JSON.stringify(`${what} is not written yet`)});`;

/** The reference that an outline asks for. Every body throws. */
export function stubSource({ functions, classes, constants }: Outline, prose: string, isProgram: boolean): string {
  const declarations = [
    ...[...constants].map(([name, slot]) => `export let ${name}: ${typeOf([slot])};`),
    ...[...classes].map(([name, outline]) => classSource(name, outline, prose)),
    ...[...functions]
      .filter(([name]) => !classes.has(name) && !constants.has(name))
      .map(([name, own]) => `export ${own.isAsync ? "async " : ""}function ${routineSource(name, own, prose)}`),
  ];
  if (isProgram && declarations.length === 0) {
    const read = 'const lines = readFileSync(0, "utf8").split("\\n");';
    return `import { readFileSync } from "node:fs";\n\n${read}\n\n${notWritten("the program")}\n`;
  }
  return `${[HEADER, ...declarations].join("\n\n")}\n`;
}

function routineSource(name: string, routine: Routine, prose: string): string {
  const { returns, showsNothing, isAsync, prints } = routine;
  const isVoid = showsNothing && alternatives(returns).length === 0;
  const type = isVoid ? "void" : typeOf([returns]).replace(/^undefined$/, "void");
  const head = `${name}(${parametersOf(name, routine, prose)}): ${isAsync ? `Promise<${type}>` : type}`;
  // A doctest's lines count as printed only if the reference prints.
  return `${head} {\n${prints ? '  console.log("…");\n' : ""}  ${notWritten(name)}\n}`;
}

function classSource(name: string, { create, methods, statics, fields }: ClassOutline, prose: string): string {
  const method = (prefix: string, own: string, routine: Routine): string =>
    `${prefix}${routine.isAsync ? "async " : ""}${routineSource(own, routine, prose)}`;
  const members = [
    [...fields]
      .flatMap(([own, slot]) => (methods.has(own) ? [] : `${propertyName(own)}: ${typeOf([slot])};`))
      .join("\n"),
    `constructor(${parametersOf(name, create, prose)}) {\n  ${notWritten(name)}\n}`,
    ...[...statics].map(([own, routine]) => method("static ", own, routine)),
    ...[...methods].map(([own, routine]) => method("", own, routine)),
  ];
  return `export class ${name} {\n${members
    .filter(Boolean)
    .join("\n\n")
    .replace(/^(?=.)/gm, "  ")}\n}`;
}
