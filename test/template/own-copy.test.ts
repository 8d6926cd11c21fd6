import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { DOUBLE, RIGHT, under } from "../class/support.ts";
import { assay, start } from "../support/command.ts";
import { root, workspace } from "../support/workspace.ts";

it("a starter repository's judge says that it has no site and no queue", async () => {
  const cwd = workspace({ ...under("double", DOUBLE), "class/ann.js": RIGHT });
  await assay(["template", "double", "starter"], { cwd });
  execFileSync("tar", ["xzf", `starter/vendor/${readdirSync(join(cwd, "starter/vendor"))[0]}`], { cwd });
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"), "junction");
  const queue = ["--queue", "never-read"];
  for (const [args, part] of [
    [["serve", "double"], "course site"],
    [["worker", ...queue], "queue"],
    [["batch", "double", "class", "--out", "out", ...queue], "queue"],
  ]) {
    const { code, stderr } = await start(process.execPath, ["package/bin/assay.cjs", ...args], { cwd }).done;
    expect([code, stderr]).toEqual([2, expect.stringContaining(`which has no ${part}`)]);
  }
});
