import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { graderIdentity } from "../../../base/cache.ts";
import { InputError, type Problem } from "../../../base/problem.ts";
import type { Plan } from "../../../model/plan.ts";
import type { Isolation } from "../../../run/sandbox/launch.ts";
import type { IsolationChoice } from "../../../run/sandboxes.ts";
import { keyOf, type Graded, type Graders, type Task } from "../../gradebook/task.ts";
import { connect, KEEP_SECONDS, KEYS, queueName, type Answer, type Connection, type Heartbeat } from "./connection.ts";

const COLLECT_MS = 40;
const AUDIT_MS = 2000;
const WARN_MS = 2000;
const PATIENCE_MS = 60_000;
const JOB_OPTIONS = {
  attempts: 3,
  backoff: { type: "fixed", delay: 500 },
  removeOnComplete: true,
  removeOnFail: { age: KEEP_SECONDS },
};

/** The levels that will do, the best first. */
const LEVELS: Record<IsolationChoice, Isolation[]> = { auto: ["os", "node"], os: ["os"], node: ["node", "os"] };

interface Pending {
  task: Task;
  plan: Plan;
  /** Until Redis has confirmed the job. */
  isSent: boolean;
  resolve: (graded: Graded) => void;
  reject: (error: unknown) => void;
}

/**
 * Has workers grade the tasks. A job is named by the key of its task, so adding it twice or grading it twice gives
 * one answer. Answers are polled for, because an event is lost when Redis restarts.
 */
export class Dispatcher implements Graders {
  /** Bounds the memory of the batch and of Redis, and the number of cores that one batch keeps busy. */
  readonly width = 256;
  weakness: Problem | undefined;
  /** Set once a worker has been seen. The whole run then stays with workers of its level. */
  private chosen: { level: Isolation; queue: Queue<Task> } | undefined;
  private readonly pending = new Map<string, Pending>();
  private readonly watchdog: NodeJS.Timeout;
  private servedAt = performance.now();
  private trouble = "";
  private warned = "";
  private isClosed = false;

  static async open(
    url: string,
    isolation: IsolationChoice,
    log: (line: string) => void,
    patienceMs = PATIENCE_MS,
  ): Promise<Dispatcher> {
    return new Dispatcher(await connect(url, log), isolation, log, patienceMs);
  }

  private constructor(
    private readonly connection: Connection,
    private readonly isolation: IsolationChoice,
    private readonly log: (line: string) => void,
    private readonly patienceMs: number,
  ) {
    this.watchdog = setInterval(() => this.watch(), WARN_MS / 4);
    void this.serve();
  }

  async level(): Promise<Isolation | undefined> {
    if (!this.chosen && this.connection.redis.status === "ready") await this.lookForWorkers();
    return this.chosen?.level;
  }

  grade(task: Task, plan: Plan): Promise<Graded> {
    if (this.pending.size === 0) this.servedAt = performance.now();
    return new Promise((resolve, reject) =>
      this.pending.set(keyOf(task), { task, plan, isSent: false, resolve, reject }),
    );
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.watchdog);
    this.connection.redis.disconnect();
  }

  private async serve(): Promise<void> {
    for (let auditedAt = -Infinity; !this.isClosed; await sleep(COLLECT_MS)) {
      if (this.pending.size === 0) continue;
      try {
        await this.lookForWorkers();
        const queue = this.chosen?.queue;
        if (!queue) continue;
        // Failures of an earlier batch would keep their jobs from being added again.
        if (auditedAt === -Infinity) await queue.clean(0, 0, "failed");
        const isDue = performance.now() - auditedAt > AUDIT_MS;
        if (isDue) await this.audit(queue);
        if (isDue) auditedAt = performance.now();
        await this.collect();
        await this.send(queue);
      } catch (error) {
        this.trouble = `the queue at ${this.connection.address} fails: ${this.connection.explain(error)}`;
      }
    }
  }

  private async send(queue: Queue<Task>): Promise<void> {
    const unsent = [...this.pending].filter(([, { isSent }]) => !isSent);
    if (unsent.length === 0) return;
    const { redis } = this.connection;
    for (const [hash, plan] of new Map(unsent.map(([, { task, plan }]) => [task.exercise, plan]))) {
      const isThere = await redis.expire(KEYS.plan(hash), KEEP_SECONDS);
      if (!isThere) await redis.set(KEYS.plan(hash), JSON.stringify(plan), "EX", KEEP_SECONDS);
    }
    await queue.addBulk(
      unsent.map(([key, { task }]) => ({ name: "grade", data: task, opts: { ...JOB_OPTIONS, jobId: jobId(key) } })),
    );
    for (const [, pending] of unsent) pending.isSent = true;
  }

  private async collect(): Promise<void> {
    const keys = [...this.pending.keys()];
    if (keys.length === 0) return;
    const texts = await this.connection.redis.mget(keys.map(KEYS.answer));
    const answered = keys.filter((key, index) => {
      const text = texts[index];
      if (text) this.settle(key, JSON.parse(text) as Answer);
      return text;
    });
    if (answered.length > 0) await this.connection.redis.del(answered.map(KEYS.answer));
  }

  /** Finds the jobs that BullMQ has given up on, and those that Redis lost. */
  private async audit(queue: Queue<Task>): Promise<void> {
    const sent = [...this.pending].filter(([, { isSent }]) => isSent);
    const inspect = async ([key, pending]: [string, Pending]): Promise<void> => {
      const state = await queue.getJobState(jobId(key));
      // A job that has just finished is gone too, but its answer is collected before anything is sent.
      if (state === "unknown") pending.isSent = false;
      const job = state === "failed" ? await queue.getJob(jobId(key)) : undefined;
      if (!job) return;
      await job.remove();
      this.settle(key, { fault: "judge error", message: `the workers failed: ${job.failedReason}` });
    };
    await Promise.all(sent.map(inspect));
  }

  private settle(key: string, answer: Answer): void {
    const pending = this.pending.get(key);
    this.pending.delete(key);
    this.servedAt = performance.now();
    if ("unusable" in answer) pending?.reject(new InputError(answer.unusable));
    else pending?.resolve(answer);
  }

  private async lookForWorkers(): Promise<void> {
    const { redis, address } = this.connection;
    const levels = this.chosen ? [this.chosen.level] : LEVELS[this.isolation];
    const [other, ...beats] = await redis.mget(KEYS.anyWorker, ...levels.map(KEYS.worker));
    const index = beats.findIndex(Boolean);
    const level = levels[index];
    if (level) {
      this.servedAt = performance.now();
      this.trouble = this.warned = "";
      if (this.chosen) return;
      // The connection reports its own troubles.
      this.chosen = {
        level,
        queue: new Queue<Task>(queueName(level), { connection: redis }).on("error", () => undefined),
      };
      if (level === "node" && this.isolation === "auto")
        this.weakness = (JSON.parse(beats[index] ?? "{}") as Heartbeat).weakness ?? {
          message: "the workers were started with --isolation node",
        };
    } else if (other === graderIdentity()) {
      this.trouble = `the queue at ${address} has no workers with ${levels.join(" or ")} isolation`;
      // Workers that are all of the wrong kind will not get better by waiting.
      if (!this.chosen && performance.now() - this.servedAt > WARN_MS && (await redis.exists(KEYS.worker("node"))))
        for (const key of this.pending.keys()) this.settle(key, { fault: "judge error", message: this.trouble });
    } else {
      this.trouble = other
        ? `the workers at ${address} run another build of Assay or version of Node (${other}) than this one (${graderIdentity()})`
        : `the queue at ${address} has no workers`;
    }
  }

  /** Runs on a timer of its own, because every command waits while Redis is away. */
  private watch(): void {
    const waitedMs = performance.now() - this.servedAt;
    if (this.pending.size === 0 || waitedMs < WARN_MS) return;
    const { redis, address } = this.connection;
    const message = (redis.status === "ready" && this.trouble) || `the queue at ${address} does not answer`;
    const remedy =
      "Run `assay worker --queue <url>` with this build of Assay and this version of Node, or leave out --queue.";
    if (waitedMs > this.patienceMs) {
      const error = new InputError({ message, remedy: `${remedy} What is graded so far is kept.` });
      for (const { reject } of this.pending.values()) reject(error);
      this.pending.clear();
    } else if (this.warned !== message) {
      const limit = Number.isFinite(this.patienceMs) ? ` up to ${Math.round(this.patienceMs / 1000)} s` : "";
      this.log(`${message}; waiting${limit}\n  ${remedy}`);
      this.warned = message;
    }
  }
}

/** BullMQ refuses an id that could be a number. */
function jobId(key: string): string {
  return `task-${key}`;
}
