import { types } from "node:util";
import { RECEIVER, type Code } from "../../model/code.ts";
import type { Conventions } from "../../model/conventions.ts";
import type { Change, Ending } from "../../model/outcome.ts";
import { className } from "../../values/classes.ts";
import { dataReader } from "../../values/data.ts";
import { encode, type EncodeOptions } from "../../values/encode.ts";
import type { Value } from "../../values/value.ts";
import type { Loader } from "../modules/loader.ts";
import { HELPER_BUNDLES, type Call, type Job } from "../protocol.ts";
import { loadBundle, world } from "./host.ts";
import { isNodeGlobal, knownNames, lookUp, valueOf, type Offer } from "./lookup.ts";
import { seedRandom } from "./random.ts";
import { Steps, type ScopedStep } from "./steps.ts";

const MAX_WATCHED = 100;
const evaluateGlobally = world.eval;
const fromData = dataReader(world);
let current: Loader | undefined;

const entryOf = (loader: Loader): string => loader.program.entries[0] ?? "";
export const steps = new Steps((specifier) => (current as Loader).importerFor(entryOf(current as Loader))(specifier));

/** What every step has in scope besides Node's globals, each made when it is first used. */
const AMBIENT = Object.create(null, {
  require: { get: () => current?.requireFor(entryOf(current)) },
  ...Object.fromEntries(
    Object.entries(HELPER_BUNDLES).map(([name, file]) => {
      let helpers: unknown;
      return [name, { get: () => (helpers ??= loadBundle(file)) }];
    }),
  ),
}) as object;

/** The variables of one case, and the submission's names as that case sees them. */
export class Scope {
  private readonly variables: Record<string, unknown> = Object.create(AMBIENT);
  /** How loading ended, if it stopped before the end of the file. */
  unfinished: Ending | undefined;
  private watched: { index: number; value: unknown; before: Value }[] = [];
  /** What the latest method was called on. */
  private receiver: unknown;
  /** Set while members are read that no step asked for, so that what they print is dropped. */
  isLooking = false;
  private code: Code | undefined;
  private step: ScopedStep | undefined;
  private call: Call = {};

  constructor(
    private readonly loader: Loader,
    private readonly job: Job,
    private readonly conventions: Conventions,
    private readonly standIn: EncodeOptions["standIn"],
  ) {
    current = loader;
  }

  /** Puts these names in scope, and the exports of the instructor's modules. */
  surround(names: object): void {
    const outer = Object.assign(Object.create(AMBIENT) as object, names);
    for (const entry of this.loader.program.beside?.entries ?? []) {
      const { namespace, commonJs } = this.loader.instanceAt(entry);
      const exports = namespace ?? (Object(commonJs.exports) as object);
      for (const name of Object.keys(exports))
        Object.defineProperty(outer, name, { get: () => Reflect.get(exports, name), configurable: true });
    }
    Object.setPrototypeOf(this.variables, outer);
  }

  /** Makes the names that the code needs available, or tells which one the submission lacks. */
  bind(code: Code): Ending | undefined {
    this.watched = [];
    this.receiver = undefined;
    for (let index = 0; index < code.needs.length; index++) {
      const name = code.needs[index] as string;
      if (Object.hasOwn(this.variables, name)) continue;
      const offer = lookUp(this.loader, name, this.conventions);
      if (!offer && code.orGlobal?.includes(name) && isNodeGlobal(name) && this.testsOtherNames()) continue;
      if (this.unfinished && valueOf(offer) === undefined) return this.unfinished;
      if (!offer) return { kind: "missing", name, known: knownNames(this.loader) };
      Object.defineProperty(this.variables, name, { get: this.getterOf(name, offer), configurable: true });
    }
    return undefined;
  }

  run(code: Code, call: Call): unknown {
    const { given, data, seed } = call;
    if (seed !== undefined) seedRandom(seed);
    this.call = call;
    if (data !== undefined) Object.assign(this.variables, fromData(data));
    else if (given) {
      const values = evaluateGlobally(`[${Object.values(given).join(",")}]`) as unknown[];
      Object.keys(given).forEach((name, index) => (this.variables[name] = values[index]));
    }
    if (code.declares.length > 0) this.declare(code);
    const step = (this.step = code === this.code && this.step ? this.step : steps.compiled(code)(this.variables));
    this.code = code;
    return step(this.watch);
  }

  /** How the latest step ended, if with this value. */
  returned(value: unknown, wasPromise: boolean): Ending {
    const encoded = this.look(value);
    const { receiver } = this;
    return {
      kind: "returned",
      value: encoded,
      promise: wasPromise || undefined,
      isThis: (value !== undefined && value === receiver) || undefined,
      receiver: receiver === undefined ? undefined : ownerOf(receiver),
    };
  }

  /** How V8 would name what the latest method was called on. */
  get receiverText(): string | undefined {
    return this.code?.call?.on;
  }

  arguments(): Change[] {
    return this.watched.map(({ index, value, before }) => ({ index, before, after: this.look(value) }));
  }

  changes(): Change[] | undefined {
    const changed = this.arguments().filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
    return changed.length > 0 ? changed : undefined;
  }

  /** A promise in a variable may still be awaited by a later step. */
  holds(value: unknown): boolean {
    return Object.values(this.variables).includes(value);
  }

  private declare({ declares, reads }: Code): void {
    for (const name of declares) {
      const value = reads.includes(name) ? this.variables[name] : undefined;
      Object.defineProperty(this.variables, name, { value, writable: true, enumerable: true, configurable: true });
    }
  }

  private readonly watch = (index: number, value: unknown): unknown => {
    if (index === RECEIVER) this.receiver = value;
    else if (typeof value === "object" && this.watched.length < MAX_WATCHED && this.isWanted(index))
      this.watched.push({ index, value, before: this.look(value) });
    return value;
  };

  private isWanted(index: number): boolean {
    if (this.job.watch) return true;
    return this.call.arguments !== undefined && this.code?.call?.watched.some(([, own]) => own === index) === true;
  }

  private look(value: unknown): Value {
    this.isLooking = true;
    try {
      return encode(value, { members: this.call.members, standIn: this.standIn });
    } finally {
      this.isLooking = false;
    }
  }

  /** A case that only uses a name such as `btoa` is about the submission's own. */
  private testsOtherNames(): boolean {
    return this.job.calls.some(({ code }) => code?.needs.some((name) => !code.orGlobal?.includes(name)));
  }

  /** A method of an exported object is called on that object, unless the step gives it a `this` of its own. */
  private getterOf(name: string, offer: Offer): () => unknown {
    const value = offer.holder && /^[a-z]/.test(name) && valueOf(offer);
    if (typeof value !== "function" || !Object.values(this.loader.program.modules).some(({ usesThis }) => usesThis))
      return offer.get;
    const method = new Proxy(value, {
      apply: (target, self, args) =>
        Reflect.apply(target, self === undefined || self === this.variables ? offer.holder : self, args),
    });
    return () => method;
  }
}

function ownerOf(receiver: unknown): string | undefined {
  if (types.isProxy(receiver)) return undefined;
  return typeof receiver === "function" ? String(receiver.name).slice(0, 100) : className(Object(receiver));
}
