import { join } from "node:path";
import { conventionsOf } from "../../model/conventions.ts";
import { ENDS_ITSELF, type Job, type Setup } from "../protocol.ts";
import { adaptFs, adaptFsPromises, adaptReadline, replace } from "./adapters.ts";
import { process, requireBuiltin, world, writeSync } from "./host.ts";
import { Input } from "./input.ts";
import type { Output } from "./output.ts";
import { installRandom, seedRandom } from "./random.ts";
import { Reach } from "./reach.ts";
import { Snapshot } from "./snapshot.ts";
import { Stage } from "./stage.ts";
import { Timers } from "./timers.ts";
import { TopLevel } from "./top-level.ts";
import { Workdir } from "./workdir.ts";

/** The judge gives the child a folder of its own as the current directory. */
const HOME = process.cwd();
export const WORKDIR: string = join(HOME, "work");

const NO_SCRIPT = join(HOME, "assay");
/** Unlike `node:module`, this does not load the machinery for ES modules. */
const { getBuiltinModule } = process;

export interface Hooks {
  output: Output;
  exit(code: unknown): never;
  /** The `require` of a file. */
  requireFor(file: string): unknown;
}

/** What a submission sees of Node, made so that each case finds it as new. */
export class Environment {
  readonly topLevel = new TopLevel();
  readonly timers = new Timers(this.topLevel);
  readonly reach = new Reach();
  readonly workdir = new Workdir(WORKDIR, this.reach);
  readonly input = new Input(join(HOME, "stdin"));
  readonly stage = new Stage((name) => this.builtin(name));
  /** Modules of Node that are not to be had. */
  withheld: RegExp | undefined;
  private readonly snapshot: Snapshot;
  private readonly listeners: Set<unknown>;
  private keyboardInput = true;
  private readonly bySpecifier = new Map<string, object>();

  constructor(private readonly hooks: Hooks) {
    process.chdir(WORKDIR);
    const { output } = hooks;
    const open = { configurable: true, enumerable: true };
    Object.defineProperty(world, "console", {
      get: () => output.console,
      set: (value: Console) => {
        output.console = value;
      },
      configurable: true,
    });
    Object.defineProperties(process, {
      stdin: { get: () => this.input.stdin, ...open },
      stdout: { get: () => output.stream("stdout"), ...open },
      stderr: { get: () => output.stream("stderr"), ...open },
    });
    Object.assign(world, { prompt: () => this.input.prompt() });
    Object.assign(process, {
      exit: hooks.exit,
      getBuiltinModule: (name: string) => this.builtin(name),
      mainModule: undefined,
    });
    replace(process, "reallyExit", (args, original) => (writeSync(2, ENDS_ITSELF), original(...args)));
    replace(process, "_kill", (args, original) => {
      if (args[1] !== 0 && [0, process.pid].includes(Math.abs(Number(args[0])))) writeSync(2, ENDS_ITSELF);
      return original(...args);
    });
    resetVariables();
    this.timers.install(world);
    installRandom();
    this.listeners = new Set(allListeners().map(([, listener]) => listener));
    // What a submission adds to a built-in for good could only be removed by starting a new process.
    replace(world.Object, "defineProperty", ([target, key, descriptor], original) =>
      original(
        target,
        key,
        this.snapshot.wouldGain(target, key)
          ? Object.create(descriptor as object, { configurable: { value: true } })
          : descriptor,
      ),
    );
    this.snapshot = new Snapshot();
  }

  adopt(setup: Setup): void {
    this.keyboardInput = conventionsOf(setup).keyboardInput;
    this.snapshot.watchGlobals(setup.program.assigns ?? []);
  }

  prepare({ program, files }: Setup, job: Job): void {
    this.reach.set(program, job);
    this.snapshot.prepare(this.reach);
    if (!this.keyboardInput) Reflect.deleteProperty(world, "prompt");
    this.workdir.prepare({ ...files, ...job.files });
    this.input.prepare(job.stdin);
    this.hooks.output.startJob();
    // An imported module must not take itself for the script that was started.
    const script = job.asProgram ? join(WORKDIR, program.entries[0] ?? "") : NO_SCRIPT;
    process.argv.splice(0, Infinity, process.execPath, script, ...job.args);
    this.stage.set(job);
    seedRandom(job.seed);
  }

  /** False when the next case needs a new process. */
  async reset(): Promise<boolean> {
    this.stage.clear();
    this.input.disconnect();
    this.topLevel.forget();
    if (this.reach.includes("pending") && !(await this.timers.clear())) return false;
    if (!this.snapshot.restore(this.reach)) return false;
    this.workdir.tidy();
    if (!this.reach.includes("node")) return true;
    for (const [event, listener] of allListeners()) if (!this.listeners.has(listener)) process.off(event, listener);
    resetVariables();
    process.exitCode = undefined;
    return process.env["TZ"] === "UTC";
  }

  builtin(specifier: string): object | undefined {
    if (this.withheld?.test(specifier)) return undefined;
    const known = this.bySpecifier.get(specifier);
    if (known || !getBuiltinModule(specifier)) return known;
    const name = specifier.replace(/^node:/, "");
    if (name === "console") return world.console;
    const module =
      this.bySpecifier.get(`node:${name}`) ??
      this.adapt(name, requireBuiltin(`node:${name}`) as Record<string, unknown>);
    this.bySpecifier.set(`node:${name}`, module).set(specifier, module);
    return module;
  }

  private adapt(name: string, module: Record<string, unknown>): object {
    if (name.startsWith("readline") && this.keyboardInput) adaptReadline(module, this.input);
    if (name.startsWith("fs")) this.workdir.use();
    if (name === "fs") adaptFs(module, this.input, this.hooks.output, this.workdir, HOME);
    if (name === "fs" || name === "readline") {
      // Each is loaded when it is first asked for, as in Node.
      const get = (): unknown => this.builtin(`${name}/promises`);
      Object.defineProperty(module, "promises", { get, enumerable: true, configurable: true });
    }
    if (name === "fs/promises") adaptFsPromises(module, this.input, this.hooks.output);
    if (name === "timers") this.timers.install(module);
    if (name === "module") module["createRequire"] = (file: unknown) => this.hooks.requireFor(String(file));
    this.snapshot.remember(module, "node");
    return module;
  }
}

function resetVariables(): void {
  for (const name of Object.keys(process.env))
    if (name !== "TZ" && process.platform !== "win32") delete process.env[name];
}

function allListeners(): [string, () => void][] {
  const emitter: NodeJS.EventEmitter = process;
  return Array.from(emitter.eventNames() as string[]).flatMap((event) =>
    Array.from(emitter.listeners(event), (listener): [string, () => void] => [event, listener as () => void]),
  );
}
