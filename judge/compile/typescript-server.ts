import { spawn, type ChildProcess } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { requireDependency } from "../base/installation.ts";
import { Janitor, unrefAll } from "../base/janitor.ts";
import { MachineError, shortageIn } from "../base/problem.ts";
import { usageOf, type Usage } from "../base/process-usage.ts";

/** The compiler ran out of time, memory or stack on the code that it was given. */
export class TooComplexError extends Error {}

export const COMPILE_LIMIT_MS = 5000;
const MEMORY_LIMIT_BYTES = 1024 ** 3;
const POLL_MS = 100;

let janitor: Janitor | undefined;
let libraryFolder: string | undefined;

/** Holds the native compiler and its declaration files. */
export function typescriptFolder(): string {
  if (libraryFolder !== undefined) return libraryFolder;
  const fromTypeScript = createRequire(requireDependency.resolve("typescript/package.json"));
  const manifest = fromTypeScript.resolve(`@typescript/typescript-${process.platform}-${process.arch}/package.json`);
  return (libraryFolder = join(dirname(manifest), "lib"));
}

/**
 * A client for TypeScript's native API server. The compiler has a process of its own, so hostile source cannot
 * crash or hang the judge. TypeScript's own client takes longer to load than a check takes and cannot be
 * interrupted, so this speaks the protocol directly; package.json pins the version for that reason.
 */
export class TypeScriptServer {
  private readonly process: ChildProcess;
  private readonly started: Promise<unknown>;
  private received: Buffer[] = [];
  private missingBytes = 0;
  private nextId = 0;
  private answered = false;
  private pending: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  failure: Error | undefined;

  constructor() {
    const executable = join(typescriptFolder(), process.platform === "win32" ? "tsc.exe" : "tsc");
    // Detaching keeps a Ctrl-C from looking like a crash on the submission.
    this.process = spawn(executable, ["--api", "--async", "--cwd", "/"], {
      stdio: ["pipe", "pipe", "pipe"],
      env: { GOGC: "200", GOMEMLIMIT: "200MiB", GOMAXPROCS: "2" },
      detached: process.platform !== "win32",
    });
    this.process.on("error", (error) =>
      this.fail(new MachineError(`the TypeScript compiler did not start: ${shortageIn(error) ?? error.message}`)),
    );
    // Without descriptors to spare there are no streams, and the error follows.
    this.process.stdout?.on("data", (chunk: Buffer) => this.receive(chunk));
    this.process.stdin?.on("error", () => undefined);
    let lastWords = "";
    this.process.stderr?.on("data", (chunk: Buffer) => (lastWords = (lastWords + chunk.toString()).slice(0, 300)));
    this.process.on("close", (_, signal) => {
      if (signal) return this.fail(new MachineError(`the TypeScript compiler was ended from outside, by ${signal}`));
      const exhausted = this.answered && /stack overflow|stack exceeds|out of memory/.test(lastWords);
      this.fail(
        exhausted ? new TooComplexError() : new Error(`the TypeScript compiler crashed: ${lastWords.split("\n")[0]}`),
      );
    });
    // A first answer tells a compiler that is broken from one that a submission broke.
    this.started = this.send("initialize", [null]);
    this.started.catch(() => undefined);
  }

  /** One at a time, so that a limit is blamed on the request that reached it. */
  async request<Result>(method: string, params: object): Promise<Result> {
    await this.started;
    // An idle compiler ends when its input closes, but a busy one does not notice.
    if (this.nextId === 1) (janitor ??= new Janitor()).watch(this.process);
    return this.send(method, params);
  }

  unref(): void {
    unrefAll(this.process);
  }

  close(): void {
    this.fail(new Error("the TypeScript compiler was closed"));
  }

  private async send<Result>(method: string, params: object): Promise<Result> {
    if (this.failure) throw this.failure;
    const body = JSON.stringify({ jsonrpc: "2.0", id: ++this.nextId, method, params });
    this.process.stdin?.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    const watchdog = this.watch();
    try {
      return (await new Promise((resolve, reject) => (this.pending = { resolve, reject }))) as Result;
    } finally {
      clearInterval(watchdog);
    }
  }

  /** The limit is on processor time. Where that cannot be read it counts polls, which a busy machine delays too. */
  private watch(): NodeJS.Timeout {
    let polls = 0;
    let first: Usage | undefined;
    return setInterval(() => {
      const usage = usageOf(this.process.pid);
      first ??= usage;
      const waitedMs = ++polls * POLL_MS - ((usage?.starvedMs ?? 0) - (first?.starvedMs ?? 0));
      const spentMs = usage && first ? usage.allThreadsCpuMs - first.allThreadsCpuMs : waitedMs;
      if (this.answered && (spentMs > COMPILE_LIMIT_MS || (usage?.residentBytes ?? 0) > MEMORY_LIMIT_BYTES))
        this.fail(new TooComplexError());
      else if (waitedMs > 6 * COMPILE_LIMIT_MS) this.fail(new MachineError("the TypeScript compiler does not answer"));
    }, POLL_MS);
  }

  private receive(chunk: Buffer): void {
    this.received.push(chunk);
    this.missingBytes -= chunk.length;
    if (this.missingBytes > 0) return;
    const data = Buffer.concat(this.received);
    const start = data.indexOf("\r\n\r\n") + 4;
    if (start < 4) return;
    this.missingBytes = start + Number(/\d+/.exec(data.toString("latin1", 0, start))?.[0]) - data.length;
    if (this.missingBytes > 0) return;
    this.received = [];
    this.answered = true;
    const { result, error } = JSON.parse(data.toString("utf8", start)) as {
      result?: unknown;
      error?: { message: string };
    };
    if (error) this.fail(new Error(`the TypeScript compiler failed: ${error.message}`));
    else this.pending?.resolve(result);
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.process.kill("SIGKILL");
    this.pending?.reject(this.failure);
  }
}
