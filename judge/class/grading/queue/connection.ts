import { isIP } from "node:net";
import { Redis } from "ioredis";
import { graderIdentity } from "../../../base/cache.ts";
import { InputError, messageOf, type Problem } from "../../../base/problem.ts";
import type { Isolation } from "../../../run/sandbox/launch.ts";
import type { Graded } from "../../gradebook/task.ts";

const CONNECT_MS = 5000;
const RECONNECT_MS = 500;

/** How long Redis keeps what an abandoned batch leaves behind. */
export const KEEP_SECONDS = 24 * 60 * 60;

/** Each build of the judge, version of Node and level of isolation has a queue, so that all its workers grade alike. */
export const queueName = (level: Isolation): string => `assay-${graderIdentity()}-${level}`;

export const KEYS = {
  plan: (hash: string): string => `assay:plan:${hash}`,
  answer: (key: string): string => `assay:answer:${key}`,
  /** Lives while that queue has a worker, and holds its `Heartbeat`. */
  worker: (level: Isolation): string => `assay:worker:${queueName(level)}`,
  /** The build of the worker that was seen last. */
  anyWorker: "assay:worker",
};

export interface Heartbeat {
  weakness?: Problem | undefined;
}

/** What a worker leaves for the batch. `unusable` is about the exercise as a whole. */
export type Answer = Graded | { unusable: readonly Problem[] };

export interface Connection {
  redis: Redis;
  /** The address without credentials. */
  address: string;
  /** The message of an error, without the password. */
  explain: (error: unknown) => string;
}

/** Fails if the first attempt does. After that it reconnects for ever, and commands wait. */
export async function connect(text: string, log: (line: string) => void): Promise<Connection> {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^rediss?:$/.test(url.protocol) || !url.hostname || !/^\/?\d*$/.test(url.pathname) || url.hash) {
    const remedy =
      "Write it as redis://host:6379 or rediss://user:password@host:6379/0, with the password URL-encoded.";
    throw new InputError({ message: "the address of the queue is not a Redis URL", remedy });
  }
  const address = `${url.protocol}//${url.host}`;
  const decode = (part: string): string =>
    new URLSearchParams(`_=${part.replace(/[+&]/g, encodeURIComponent)}`).get("_") ?? "";
  const password = decode(url.password) || url.searchParams.get("password") || undefined;
  const explain = (error: unknown): string => {
    const message = messageOf(error) || String((error as NodeJS.ErrnoException).code);
    return password ? message.replaceAll(password, "***") : message;
  };
  const host = url.hostname.replace(/^\[|\]$/g, "");
  let hasConnected = false;
  let failure: unknown;
  const redis = new Redis({
    host,
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    username: decode(url.username) || undefined,
    password,
    ...(url.protocol === "rediss:" && { tls: isIP(host) ? {} : { servername: host } }),
    lazyConnect: true,
    disconnectTimeout: 100,
    maxRetriesPerRequest: null,
    retryStrategy: () => (hasConnected ? RECONNECT_MS : null),
  });
  redis.on("error", (error) => (failure ??= error));
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${CONNECT_MS / 1000} s`)), CONNECT_MS);
      redis
        .connect()
        .then(() => redis.ping())
        .then(resolve, reject);
    });
    if (failure) throw failure;
  } catch (error) {
    redis.disconnect();
    const remedy = "Check that Redis runs there, and the port and the password.";
    throw new InputError({ message: `cannot reach the queue at ${address}: ${explain(failure ?? error)}`, remedy });
  } finally {
    clearTimeout(timer);
  }
  hasConnected = true;
  let isDown = false;
  const report = (down: boolean, line: string) => (): void => {
    if (isDown !== down) log(line);
    isDown = down;
  };
  redis.on("reconnecting", report(true, `lost the queue at ${address}; trying again`));
  redis.on("ready", report(false, `the queue at ${address} is back`));
  return { redis, address, explain };
}
