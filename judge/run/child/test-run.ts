import { isRelative } from "../../base/sources.ts";
import { OWN_CONVENTIONS } from "../../model/conventions.ts";
import type { Frame } from "../../model/outcome.ts";
import { Loader } from "../modules/loader.ts";
import { VEIL, type Testing, type TestsOutcome } from "../protocol.ts";
import { describeThrown } from "../thrown.ts";
import type { Kit } from "../realm/vitest.ts";
import { replace } from "./adapters.ts";
import { WORKDIR, type Environment } from "./environment.ts";
import { loadBesideSubmission, world } from "./host.ts";
import { lookUp, valueOf } from "./lookup.ts";

/** They lead to another realm, or to the engine, and so to the source of any function. */
const REVEALING = /^(node:)?(vm|v8|inspector|repl|module|worker_threads|test|trace_events)(\/|$)/;
const { apply } = Reflect;
const { includes } = String.prototype;
let isVeiled = false;

/** A student's tests, on one solution whose source they may not read. */
export class TestRun {
  private readonly kit = loadBesideSubmission("vitest.cjs") as Kit;
  private subject: object = {};
  private loader: Loader | undefined;

  constructor(
    private readonly testing: Testing,
    private readonly environment: Environment,
  ) {
    environment.withheld = REVEALING;
    veil(world.Function.prototype);
    if (!isVeiled) veil(Object.getPrototypeOf(veil) as object);
    isVeiled = true;
  }

  external(specifier: string): object | undefined {
    if (specifier === "vitest") return this.kit.api;
    if (!isRelative(specifier)) return this.environment.builtin(specifier);
    const { beside } = this.testing.subject;
    const stem = (path: string): string => path.replace(/^.*\/|\.\w+$/g, "");
    const provided = beside?.files.find((path) => stem(path) === stem(specifier));
    return provided === undefined ? this.subject : (this.loader?.require(`./${provided}`, "") as object);
  }

  async run(tests: Loader): Promise<TestsOutcome> {
    const builtin = (name: string): object | undefined => this.environment.builtin(name);
    const offered = await this.loadSubject(builtin);
    const fresh = Object.entries(offered).filter(([name]) => !(name in world));
    Object.assign(world, this.kit.api, Object.fromEntries(fresh));
    await tests.link();
    return this.kit.run({
      load: async () => tests.start([this.testing.file]),
      placeOf: (stack): Frame[] =>
        describeThrown({ stack, message: "" }, WORKDIR).frames.map((frame) => ({ ...frame, name: "" })),
      builtin,
    });
  }

  private async loadSubject(external: (name: string) => object | undefined): Promise<Record<string, unknown>> {
    const { subject, names, main = "" } = this.testing;
    const loader = (this.loader = new Loader(subject, { realm: world, folder: WORKDIR, external, isFresh: true }));
    await loader.link();
    await loader.start();
    const offers = names.map((name) => [name, lookUp(loader, name, OWN_CONVENTIONS)] as const);
    const offered = Object.fromEntries(offers.map(([name, offer]) => [name, valueOf(offer)]));
    // The default export and what `require` gives are one object, so it has the named exports too.
    const face = (this.subject = typeof offered[main] === "function" ? (offered[main] as object) : new world.Object());
    const open = { enumerable: true, configurable: true };
    for (const [name, offer] of offers) {
      const set = (value: unknown): unknown => Reflect.defineProperty(face, name, { ...open, value, writable: true });
      Reflect.defineProperty(
        face,
        name,
        typeof offered[name] === "function"
          ? { ...open, value: offered[name], writable: true }
          : { ...open, get: () => valueOf(offer), set },
      );
    }
    Object.defineProperties(face, {
      __esModule: { value: true },
      default: { value: offered[main] ?? face, configurable: true },
    });
    return offered;
  }
}

function veil(prototype: object): void {
  replace(prototype, "toString", (_, original) => {
    const source = original();
    return apply(includes, source, [VEIL]) ? "function () { [native code] }" : source;
  });
}
