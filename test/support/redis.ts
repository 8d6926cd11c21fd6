import { createServer, type AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { start, until } from "./command.ts";
import { workspace } from "./workspace.ts";

export const PASSWORD = "made-up/pass@word";

/** A port on the loopback interface that nothing listens on. */
export async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Runs the redis-server on PATH until the running test ends. Without one it throws, so that the test fails. */
export async function startRedis({ appendOnly = true } = {}) {
  const port = await freePort();
  const settings = { bind: "127.0.0.1", port, dir: workspace(), save: "", requirepass: PASSWORD };
  const args = Object.entries({ ...settings, appendonly: appendOnly ? "yes" : "no" }).flatMap(([name, value]) => [
    `--${name}`,
    String(value),
  ]);
  let server: ReturnType<typeof start>;
  const launch = async () => {
    server = start("redis-server", args);
    const isReady = () => server.output.stdout.includes("Ready to accept connections");
    const { child, done } = server;
    await Promise.race([done, until(() => isReady() || child.exitCode !== null, "Redis")]);
    if (!isReady()) throw new Error(`Redis did not start: ${server.output.stdout}`);
  };
  const kill = async () => {
    server.child.kill("SIGKILL");
    await server.done.catch(() => undefined);
  };
  onTestFinished(kill);
  await launch();
  return { port, url: `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`, kill, launch };
}
