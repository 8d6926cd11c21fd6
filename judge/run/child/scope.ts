import { compileFunction } from "node:vm";
import type { Loader } from "../../compile/loader.ts";
import type { Conventions } from "../../model/conventions.ts";
import type { Code } from "../../model/code.ts";
import { pythonHelpers } from "../../notations/python/runtime.ts";
import { encode } from "../../values/encode.ts";
import type { Value } from "../../values/value.ts";
import type { Change, Ending } from "../../model/outcome.ts";
import { world } from "./host.ts";
import { knownNames, lookUp } from "./lookup.ts";

type Compiled = (scope: object, watch: (index: number, value: unknown) => unknown) => unknown;

const MAX_WATCHED = 100;
const evaluateGlobally = world.eval;
let python: object | undefined;
let latest: { body: string; run: Compiled } | undefined;

/** The variables of one case, and the submission's names as that case sees them. */
export class Scope {
  private readonly variables: Record<string, unknown> = Object.create(null);
  /** How loading ended, if it stopped before the end of the file. */
  unfinished: Ending | undefined;
  private watched: { index: number; value: unknown; before: Value }[] = [];

  constructor(
    private readonly loader: Loader,
    private readonly watching: boolean,
    private readonly conventions: Conventions,
  ) {}

  /** Makes the names that the code needs available, or tells which one the submission lacks. */
  bind(code: Code): Ending | undefined {
    this.watched = [];
    if (code.body.includes("$py")) this.variables["$py"] = python ??= pythonHelpers(world);
    for (const name of code.needs) {
      if (name in this.variables) continue;
      const instances = [...this.loader.instances.values()];
      const get = lookUp(instances, name, this.conventions);
      if (this.unfinished && !isDefined(get)) return this.unfinished;
      if (!get) return { kind: "missing", name, known: knownNames(instances) };
      Object.defineProperty(this.variables, name, { get, configurable: true });
    }
    return undefined;
  }

  run(code: Code, given?: Record<string, string>): unknown {
    if (given) {
      const values = evaluateGlobally(`[${Object.values(given).join(",")}]`) as unknown[];
      Object.keys(given).forEach((name, index) => (this.variables[name] = values[index]));
    }
    for (const name of code.declares) {
      const value = code.reads.includes(name) ? this.variables[name] : undefined;
      Object.defineProperty(this.variables, name, { value, writable: true, enumerable: true, configurable: true });
    }
    return compiled(code)(this.variables, (index, value) => {
      if (this.watching && typeof value === "object" && this.watched.length < MAX_WATCHED)
        this.watched.push({ index, value, before: encode(value) });
      return value;
    });
  }

  changes(): Change[] | undefined {
    const all = this.watched.map(({ index, value, before }) => ({ index, before, after: encode(value) }));
    const changed = all.filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
    return changed.length > 0 ? changed : undefined;
  }

  /** A promise in a variable may still be awaited by a later step. */
  holds(value: unknown): boolean {
    return Object.values(this.variables).includes(value);
  }
}

function isDefined(get: (() => unknown) | undefined): boolean {
  try {
    return get?.() !== undefined;
  } catch {
    return false;
  }
}

function compiled({ body, awaits }: Code): Compiled {
  if (latest?.body !== body) {
    const source = `with ($scope) return (${awaits ? "async " : ""}() => {${body}\n})();`;
    latest = { body, run: compileFunction(source, ["$scope", "$watch"], { filename: "step" }) as Compiled };
  }
  return latest.run;
}
