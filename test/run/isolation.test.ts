import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { assay, bin, gradePath, setUp, start, until } from "../support/command.ts";
import { descendantsOf, itConfines, stateOf } from "../support/confinement.ts";
import { specOf } from "../support/specs.ts";
import { workspace } from "../support/workspace.ts";

describe("the node level", () => itConfines("node"));

it.runIf(process.platform === "linux")("a compiler that is busy ends when the judge is killed", async () => {
  const paths = setUp(
    { "spec.yaml": specOf({ main: ["> f()\n1"] }) },
    { "code.ts": `const f = ${"[".repeat(1e5)}${"]".repeat(1e5)}` },
  );
  const { child, done } = start(process.execPath, [bin, "grade", paths.exercise, paths.submission]);
  const busy = () => descendantsOf(child.pid).filter((pid) => Number(stateOf(pid)?.[11]) > 50);
  await until(() => busy().length > 0, "the compiler to get busy");
  const [compiler] = busy();
  child.kill("SIGKILL");
  await done;
  await until(() => !stateOf(compiler) || Number(stateOf(compiler)?.[11]) > 400, "the compiler to end");
  expect(stateOf(compiler)).toBeUndefined();
});

describe("without a working bubblewrap", () => {
  const exercise = () => setUp({ "spec.yaml": specOf({ main: ["> f()\n1"] }) }, { "code.js": "const f = () => 1" });

  it("auto falls back to node, and leaves no folder behind", async () => {
    const paths = exercise();
    const temporary = workspace();
    const report = await gradePath(paths.exercise, paths.submission, [], {
      env: { PATH: workspace({ bwrap: "not a program" }), TMPDIR: temporary },
    });
    expect(report).toMatchObject({ accepted: true, isolation: "node" });
    expect(readdirSync(temporary)).toEqual([]);
  });

  it.each([{}, { bwrap: "not a program" }])("os refuses to run", async (programs) => {
    const paths = exercise();
    const result = await assay(["grade", paths.exercise, paths.submission, "--isolation", "os"], {
      env: { PATH: workspace(programs) },
    });
    expect(result).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/os isolation is not available/),
    });
  });
});
