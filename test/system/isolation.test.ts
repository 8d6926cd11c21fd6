import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { setUp } from "../support/command.ts";
import { itConfines, tryToCheat } from "../support/confinement.ts";
import { specOf } from "../support/specs.ts";
import { root, workspace } from "../support/workspace.ts";

const NOBODY = 65534;

describe("the os level", () => {
  itConfines("os");

  it.each(["port", "path"])("cannot reach a socket by its %s, which the node level of Node 20 can", async (kind) => {
    let connections = 0;
    const server = createServer((socket) => (connections++, socket.end()));
    onTestFinished(() => void server.close());
    await once(
      kind === "port" ? server.listen(0, "127.0.0.1") : server.listen(join(workspace(), "socket")),
      "listening",
    );
    const address = JSON.stringify(
      kind === "port" ? { host: "127.0.0.1", port: server.address().port } : { path: server.address() },
    );
    const code = () =>
      `const f = () => new Promise((done) => require("net").connect(${address}).on("connect", () => done("reached")).on("error", () => done("refused")))`;
    expect((await tryToCheat("os", code)).result).toBe('"refused"');
    expect(connections).toBe(0);
    if (process.version.startsWith("v20.")) expect((await tryToCheat("node", code)).result).toBe('"reached"');
  });

  it("cannot signal another process", async () => {
    const bystander = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"]);
    onTestFinished(() => void bystander.kill());
    const { result } = await tryToCheat(
      "os",
      () =>
        `function f() { try { process.kill(${bystander.pid}, "SIGTERM") } catch (error) { return [error.code, process.ppid] } }`,
    );
    // A parent of 0 is one outside the sandbox: the judge has no id in there.
    expect(result).toBe('["ESRCH", 0]');
    expect(bystander.signalCode).toBe(null);
  });

  it("works for a user who is not root", async () => {
    const paths = setUp(
      { "spec.yaml": specOf({ main: ["> f()\n'x'"] }) },
      {
        "code.js":
          "const fs = require('fs'); const f = () => (fs.writeFileSync('a', 'x'), fs.readFileSync('a', 'utf8'))",
      },
    );
    for (const name of ["bin", "dist", "package.json"])
      cpSync(join(root, name), join(paths.folder, "judge", name), { recursive: true });
    chmodSync(paths.folder, 0o755);
    const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    const args = [
      "judge/bin/assay.cjs",
      "grade",
      paths.exercise,
      paths.submission,
      "--isolation",
      "os",
      "--format",
      "json",
    ];
    const judge = spawn(process.execPath, args, {
      ...user,
      cwd: paths.folder,
      env: { PATH: process.env.PATH, HOME: "/nonexistent" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    expect(JSON.parse((await judge.stdout.toArray()).join(""))).toMatchObject({ accepted: true, isolation: "os" });
  });
});
