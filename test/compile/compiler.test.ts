import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Compiler } from "../../judge/compile/compiler.ts";
import { workspace } from "../support/workspace.ts";

it("carries nothing over from one submission to the next, and never sees the disk", async () => {
  const compiler = new Compiler();
  onTestFinished(() => compiler.close());
  const onDisk = join(workspace({ "solution.ts": "export const answer = 42" }), "solution.ts");
  const check = async (files: Record<string, string>) =>
    (await compiler.check(files, [Object.keys(files)[0]])).map(({ file, text }) => `${file}: ${text}`).join();

  expect(await check({ "a.ts": "declare global { var secret: 42 }\nprocess.exit(secret)" })).toBe("");
  expect(await check({ "b.ts": "process.exit(secret)" })).toMatch(/^b.ts: Cannot find name 'secret'/);
  expect(await check({ "c.ts": "process.exit(secret)" })).toMatch(/^c.ts: Cannot find name 'secret'/);
  expect(await check({ "d.ts": `import { answer } from "${onDisk}"; process.exit(answer)` })).toMatch(
    /Cannot find module/,
  );
  expect(await check({ "e.ts": 'import { n } from "./n.ts"; process.exit(n)', "n.ts": "export const n = 1" })).toBe("");
  expect(await check({ "e.ts": 'import { n } from "./n.ts"; process.exit(n)' })).toMatch(/Cannot find module/);
});
