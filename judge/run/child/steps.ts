import { compileFunction } from "node:vm";
import type { Code } from "../../model/code.ts";
import type { Import } from "../modules/linker.ts";

export type ScopedStep = (watch: (index: number, value: unknown) => unknown) => unknown;
type CompiledStep = (scope: object) => ScopedStep;

const MAX_KEPT = 1000;

/** Compiles the code of steps, and keeps it: cases repeat steps, and a sequence goes back and forth between a few. */
export class Steps {
  private readonly byBody = new Map<string, CompiledStep>();

  constructor(private readonly importModuleDynamically: Import) {}

  /** One script for many steps is compiled much faster than a script for each. */
  compileAhead(codes: readonly Code[]): void {
    const fresh = new Map(codes.filter((code) => !mayImport(code)).map((code) => [keyOf(code), code]));
    for (const key of fresh.keys()) if (this.byBody.has(key)) fresh.delete(key);
    if (fresh.size < 2) return;
    const functions = [...fresh.values()].map((code) => `(function ($scope) {${sourceOf(code)}})`);
    try {
      const all = compileFunction(`return [${functions.join()}]`, [], { filename: "step" })() as CompiledStep[];
      [...fresh.keys()].forEach((key, index) => this.keep(key, all[index] as CompiledStep));
    } catch {
      // The step at fault throws again when it is run.
    }
  }

  compiled(code: Code): CompiledStep {
    const key = keyOf(code);
    const known = this.byBody.get(key);
    if (known) return known;
    const { importModuleDynamically } = this;
    const options = { filename: "step", ...(mayImport(code) && { importModuleDynamically }) };
    return this.keep(key, compileFunction(sourceOf(code), ["$scope"], options) as CompiledStep);
  }

  private keep(key: string, step: CompiledStep): CompiledStep {
    if (this.byBody.size >= MAX_KEPT) this.byBody.clear();
    this.byBody.set(key, step);
    return step;
  }
}

function keyOf({ strict, body }: Code): string {
  return strict ? body : `loose ${body}`;
}

function sourceOf({ body, awaits, strict }: Code): string {
  return `with ($scope) return (${awaits ? "async " : ""}function ($watch) {${strict ? '"use strict";' : ""}${body}\n});`;
}

/** Making a script ready for `import()` takes longer than compiling it. */
function mayImport({ effects }: Code): boolean {
  return effects?.includes("pending") ?? true;
}
