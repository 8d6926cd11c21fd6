import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assay } from "../support/command.ts";
import { codeBlocks } from "../support/docs.ts";
import { workspace, writeFiles } from "../support/workspace.ts";

/** What the page shows, where a line with `…` stands for any lines. */
function pattern(shown: string): RegExp {
  const parts = shown.split(/^…\n/m).map((part) => part.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  return new RegExp(`^${parts.join("(?:.*\\n)*?")}$`);
}

test("the guide leads from an empty folder to a verified exercise with a property", { timeout: 180_000 }, async () => {
  const cwd = workspace();
  for (const { language, code, lead, line } of codeBlocks("docs/instructors.md")) {
    if (language !== "console") {
      const [, verb, path] = /(Save|Add) \w+ (?:as|to)\s`(.+)`:$/.exec(lead) ?? [];
      expect(path, `the block on line ${line} says where it goes`).toBeDefined();
      if (verb === "Add") appendFileSync(join(cwd, path), code);
      else writeFiles(cwd, { [path]: code });
      continue;
    }
    // A command must succeed, unless the page goes on to show its exit code.
    for (const step of code.split(/^\$ (?!echo \$\?)/m).slice(1)) {
      const [, command, shown, exit = "0"] = /^(.*)\n([^]*?)(?:\$ echo \$\?\n(\d)\n)?$/.exec(step);
      const [program, ...args] = command.split(" ");
      expect(["assay", "cat"]).toContain(program);
      const result =
        program === "cat" ? { code: 0, stdout: readFileSync(join(cwd, args[0]), "utf8") } : await assay(args, { cwd });
      expect(result, command).toMatchObject({ code: Number(exit), stdout: expect.stringMatching(pattern(shown)) });
    }
  }
  const { code, stdout } = await assay(["verify", "course/leap"], { cwd });
  expect([code, stdout]).toEqual([0, expect.stringContaining("1 property")]);
});
