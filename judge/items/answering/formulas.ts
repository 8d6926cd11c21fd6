import { isBuiltin } from "node:module";
import { compileFunction } from "node:vm";
import * as library from "../../../reference/index.ts";
import { DeadlineError, withDeadline } from "../../base/deadline.ts";
import { requireDependency } from "../../base/installation.ts";
import { nearest } from "../../base/nearest.ts";
import { InputError, messageOf } from "../../base/problem.ts";
import type { Compiled } from "../../compile/compile.ts";
import type { Compiler } from "../../compile/compiler.ts";
import type { Formula, Plan } from "../../model/plan.ts";
import { Loader } from "../../run/modules/loader.ts";
import { describeThrown } from "../../run/thrown.ts";
import { isSelfContained } from "../../source/effects.ts";
import { compileOwn, placeOf } from "./exercise-code.ts";

type Names = Record<string, unknown>;

const PACKAGES: Record<string, object> = { "assay-judge/reference": library, "fast-check": library.fc };
/** Where support code appears to be in a stack; no such folder is read. */
const FOLDER = process.platform === "win32" ? "C:\\exercise" : "/exercise";
const FORMULA_LIMIT_MS = 30_000;

/** Evaluates the instructor's own expressions, in the judge's process, with the library and support.ts in scope. */
export class Formulas {
  private readonly compiled = new Map<Formula, (...values: unknown[]) => unknown>();
  /** Set once support code has used a module of Node that reaches outside the exercise. */
  hasLookedOutside = false;
  private names: Names = { ...library };

  private constructor(
    private readonly plan: Plan,
    private readonly support: Compiled | undefined,
  ) {}

  static async load(plan: Plan, compiler: Compiler): Promise<Formulas> {
    const support =
      plan.support &&
      (await compileOwn(plan, plan.support, compiler, { packages: Object.keys(PACKAGES), asCommonJs: true }));
    const formulas = new Formulas(plan, support);
    if (support) await formulas.loadSupport(support);
    return formulas;
  }

  /** What it throws is the formula's own; `guard` turns that into a fault of the exercise. */
  evaluate(formula: Formula, given: Names = {}): unknown {
    let run = this.compiled.get(formula);
    if (!run) {
      run = compileFunction(`return (${formula.javascript.replace(/;\s*$/, "")}\n);`, formula.uses) as (
        ...values: unknown[]
      ) => unknown;
      this.compiled.set(formula, run);
    }
    return run(...formula.uses.map((name) => this.lookUp(name, given, formula)));
  }

  /** Runs exercise code, which may throw or never end. `what` names it in the message. */
  guard<T>(line: number, what: string, work: () => T): T {
    try {
      return withDeadline(FORMULA_LIMIT_MS, work);
    } catch (error) {
      throw this.fault(error, line, what);
    }
  }

  fault(error: unknown, line: number | undefined, what: string): InputError {
    if (error instanceof InputError) return error;
    const [frame] = describeThrown(error, FOLDER).frames;
    const place = frame && this.support ? placeOf(this.plan, this.support, frame) : { file: this.plan.file, line };
    const remedy =
      error instanceof DeadlineError
        ? "Look for a loop that never ends, or a filter that hardly any value passes."
        : line === undefined
          ? "Mend the code outside its functions, which runs when it is loaded."
          : `Mend the expression on line ${line} of the spec, or the code that it calls. It must work for every input.`;
    return new InputError({ ...place, message: `${what} failed: ${messageOf(error)}`, remedy });
  }

  private lookUp(name: string, given: Names, { line }: Formula): unknown {
    const scope = [given, this.names].find((names) => Object.hasOwn(names, name));
    if (scope || name in globalThis) return (scope ?? (globalThis as Names))[name];
    const near = nearest(name, [...Object.keys(given), ...Object.keys(this.names)]);
    const remedy = near
      ? `Did you mean ${near}?`
      : "In scope are fc, the generators and checks of the library, the exports of support.ts and the given names.";
    throw new InputError({ file: this.plan.file, line, message: `${name} is not defined`, remedy });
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

  private async loadSupport({ program, order }: Compiled): Promise<void> {
    const external = (name: string): object | undefined => (isBuiltin(name) ? this.builtin(name) : PACKAGES[name]);
    const loader = new Loader(program, { realm: globalThis, folder: FOLDER, external });
    try {
      // `require` cannot wait, so then each module is started after those that it imports.
      const awaits = Object.values(program.modules).some((module) => module.awaits);
      for (const file of awaits ? order : program.entries)
        await withDeadline(FORMULA_LIMIT_MS, () => loader.start([file]));
      this.names = { ...library, ...(loader.require(`./${program.entries[0]}`, "") as Names) };
    } catch (error) {
      throw this.fault(error, undefined, "loading the support code");
    }
  }
}
