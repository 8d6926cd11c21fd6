import { printClass, printFunction, printMethod, printModule, type RoutineStub } from "../../../source/stub/print.ts";
import { alternatives, propertyName, typeOf } from "./guess.ts";
import type { ClassOutline, Outline, Routine } from "./outline.ts";
import { parametersOf } from "./parameters.ts";

const HEADER = "// Stubs, with names and types guessed from the examples. Correct them, and write the bodies.";

const notWritten = (what: string): string => `throw new Error(${JSON.stringify(`${what} is not written yet`)});`;

/** The reference that an outline asks for. Every body throws. */
export function stubSource({ functions, classes, constants }: Outline, prose: string, isProgram: boolean): string {
  const declarations = [
    ...[...constants].map(([name, slot]) => [`export let ${name}: ${typeOf([slot])};`]),
    ...[...classes].map(([name, outline]) => classSource(name, outline, prose)),
    ...[...functions]
      .filter(([name]) => !classes.has(name) && !constants.has(name))
      .map(([name, own]) => printFunction({ ...routineStub(name, own, prose), modifiers: "export " })),
  ];
  if (isProgram && declarations.length === 0) {
    const read = 'const lines = readFileSync(0, "utf8").split("\\n");';
    return printModule([['import { readFileSync } from "node:fs";'], [read], [notWritten("the program")]]);
  }
  return printModule([[HEADER], ...declarations]);
}

function routineStub(name: string, routine: Routine, prose: string): RoutineStub {
  const { returns, showsNothing, isAsync, prints } = routine;
  const isVoid = showsNothing && alternatives(returns).length === 0;
  const type = isVoid ? "void" : typeOf([returns]).replace(/^undefined$/, "void");
  // A doctest's lines count as printed only if the reference prints.
  const body = [...(prints ? ['console.log("…");'] : []), notWritten(name)];
  return {
    name,
    isAsync,
    parameters: parametersOf(name, routine, prose),
    returns: isAsync ? `Promise<${type}>` : type,
    body,
  };
}

function classSource(name: string, { create, methods, statics, fields }: ClassOutline, prose: string): string[] {
  return printClass(`export class ${name}`, [
    [...fields].flatMap(([own, slot]) => (methods.has(own) ? [] : `${propertyName(own)}: ${typeOf([slot])};`)),
    printMethod({ name: "constructor", parameters: parametersOf(name, create, prose), body: [notWritten(name)] }),
    ...[...statics].map(([own, routine]) => printMethod({ ...routineStub(own, routine, prose), modifiers: "static " })),
    ...[...methods].map(([own, routine]) => printMethod(routineStub(own, routine, prose))),
  ]);
}
