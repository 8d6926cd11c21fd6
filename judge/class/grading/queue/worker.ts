import { Worker } from "bullmq";
import { graderIdentity } from "../../../base/cache.ts";
import { describeProblem, InputError } from "../../../base/problem.ts";
import type { Plan } from "../../../model/plan.ts";
import { planHash } from "../../gradebook/exercises.ts";
import { isolationWarning, keyOf, type Task } from "../../gradebook/task.ts";
import type { Lanes } from "../lanes.ts";
import { connect, KEEP_SECONDS, KEYS, queueName, type Answer, type Connection, type Heartbeat } from "./connection.ts";

const HEARTBEAT_MS = 2000;
const HEARTBEAT_LIFE_MS = 10_000;
const MAX_PLANS = 8;

/** The job of a worker that dies goes to another within these two times. */
const LEASE = { lockDuration: 15_000, stalledInterval: 3000, maxStalledCount: 5 };

/** Grades jobs from the queue until the process ends. */
export async function startWorker(url: string, lanes: Lanes, log: (line: string) => void): Promise<void> {
  const isolation = await lanes.level();
  if (lanes.weakness) log(`warning: ${describeProblem(isolationWarning(lanes.weakness))}`);
  const connection = await connect(url, log);
  const { redis, address, explain } = connection;
  const plans = new Map<string, Plan>();

  const grade = async (task: Task): Promise<Answer> => {
    const plan = plans.get(task.exercise) ?? (await fetchPlan(connection, task.exercise));
    if (plans.size >= MAX_PLANS) plans.clear();
    plans.set(task.exercise, plan);
    try {
      return await lanes.grade(task, plan, Infinity);
    } catch (error) {
      if (error instanceof InputError) return { unusable: error.problems };
      throw error;
    }
  };
  const worker = new Worker<Task>(
    queueName(isolation),
    async ({ data: task }) => {
      const key = keyOf(task);
      const answer = await grade(task);
      // BullMQ tries again, perhaps on another machine.
      if ("fault" in answer && answer.fault === "judge error") throw new Error(answer.message);
      await redis.set(KEYS.answer(key), JSON.stringify(answer), "EX", KEEP_SECONDS);
      log(`${"result" in answer ? "graded" : "the exercise fails on"} ${key.slice(0, 12)}`);
    },
    { connection: redis, concurrency: lanes.width, ...LEASE },
  );
  let said = "";
  const complain = (error: unknown): void => {
    const line = `error: ${explain(error)}`;
    if (redis.status === "ready" && line !== said) log((said = line));
  };
  worker.on("error", complain).on("failed", (_, error) => complain(error));

  const beat = async (): Promise<void> => {
    if (redis.status !== "ready") return;
    const heartbeat: Heartbeat = { weakness: lanes.weakness };
    const signs = { [KEYS.worker(isolation)]: JSON.stringify(heartbeat), [KEYS.anyWorker]: graderIdentity() };
    await Promise.all(Object.entries(signs).map(([key, text]) => redis.set(key, text, "PX", HEARTBEAT_LIFE_MS))).catch(
      complain,
    );
  };
  setInterval(beat, HEARTBEAT_MS);
  await beat();
  log(`waiting for jobs from ${address}: ${lanes.width} at a time, ${isolation} isolation, build ${graderIdentity()}`);
}

async function fetchPlan({ redis }: Connection, hash: string): Promise<Plan> {
  const plan = JSON.parse((await redis.get(KEYS.plan(hash))) ?? "null") as Plan | null;
  if (!plan || planHash(plan) !== hash) throw new Error("the exercise is missing from the queue, or damaged");
  return plan;
}
