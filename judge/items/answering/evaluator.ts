import { isBuiltin } from "node:module";
import { compileFunction } from "node:vm";
import * as library from "../../../reference/index.ts";
import { requireDependency } from "../../base/installation.ts";
import { nearest } from "../../base/nearest.ts";
import { messageOf } from "../../base/problem.ts";
import type { Formula } from "../../model/plan.ts";
import { Loader } from "../../run/modules/loader.ts";
import { describeThrown } from "../../run/thrown.ts";
import { isSelfContained } from "../../source/effects.ts";
import type { Fault, Support } from "./formula-protocol.ts";

type Names = Record<string, unknown>;

const PACKAGES: Record<string, object> = { "assay-judge/reference": library, "fast-check": library.fc };
/** Where support code appears to be in a stack; no such folder is read. */
const FOLDER = process.platform === "win32" ? "C:\\exercise" : "/exercise";

export class FormulaError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** Evaluates the instructor's own expressions, in a thread of the judge, with the library and support.ts in scope. */
export class Evaluator {
  private readonly compiled = new Map<string, (...values: unknown[]) => unknown>();
  /** Set once support code has used a module of Node that reaches outside the exercise. */
  hasLookedOutside = false;
  private names: Names = { ...library };

  /** What it throws is the formula's own; `guard` turns that into a fault of the exercise. */
  evaluate(formula: Formula, given: Names = {}): unknown {
    let run = this.compiled.get(formula.javascript);
    if (!run) {
      run = compileFunction(`return (${formula.javascript.replace(/;\s*$/, "")}\n);`, formula.uses) as (
        ...values: unknown[]
      ) => unknown;
      this.compiled.set(formula.javascript, run);
    }
    return run(...formula.uses.map((name) => this.lookUp(name, given, formula)));
  }

  /** Runs exercise code, which may throw. `what` names it in the message. */
  guard<T>(line: number, what: string, work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw this.fault(error, line, what);
    }
  }

  fault(error: unknown, line: number | undefined, what: string): FormulaError {
    if (error instanceof FormulaError) return error;
    const [frame] = describeThrown(error, FOLDER).frames;
    const remedy =
      line === undefined
        ? "Mend the code outside its functions, which runs when it is loaded."
        : `Mend the expression on line ${line} of the spec, or the code that it calls. It must work for every input.`;
    return new FormulaError({ frame, line, message: `${what} failed: ${messageOf(error)}`, remedy });
  }

  private lookUp(name: string, given: Names, { line }: Formula): unknown {
    const scope = [given, this.names].find((names) => Object.hasOwn(names, name));
    if (scope || name in globalThis) return (scope ?? (globalThis as Names))[name];
    const near = nearest(name, [...Object.keys(given), ...Object.keys(this.names)]);
    const remedy = near
      ? `Did you mean ${near}?`
      : "In scope are fc, the generators and checks of the library, the exports of support.ts and the given names.";
    throw new FormulaError({ line, message: `${name} is not defined`, remedy });
  }

  private builtin(name: string): object {
    const module = requireDependency(name) as object;
    if (isSelfContained(name)) return module;
    const noting = <Result>(result: () => Result): Result => ((this.hasLookedOutside = true), result());
    const onCall: ProxyHandler<() => unknown> = {
      apply: (...call) => noting(() => Reflect.apply(...call)),
      construct: (...call) => noting(() => Reflect.construct(...call)),
      get: (...read) => noting(() => Reflect.get(...read)),
    };
    return new Proxy(module, {
      get(target, key) {
        const part: unknown = Reflect.get(target, key);
        if (typeof part === "function") return new Proxy(part as () => unknown, onCall);
        return part === undefined ? part : noting(() => part);
      },
    });
  }

  async loadSupport({ program, order }: Support): Promise<void> {
    const external = (name: string): object | undefined => (isBuiltin(name) ? this.builtin(name) : PACKAGES[name]);
    const loader = new Loader(program, { realm: globalThis, folder: FOLDER, external });
    try {
      // `require` cannot wait, so then each module is started after those that it imports.
      const awaits = Object.values(program.modules).some((module) => module.awaits);
      for (const file of awaits ? order : program.entries) await loader.start([file]);
      this.names = { ...library, ...(loader.require(`./${program.entries[0]}`, "") as Names) };
    } catch (error) {
      throw this.fault(error, undefined, "loading the support code");
    }
  }
}
