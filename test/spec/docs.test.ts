import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/workspace.ts";
import { messagesOf } from "./plan-of.ts";

const page = readFileSync(join(root, "docs/spec.md"), "utf8");

test("every spec in docs/spec.md can be planned", async () => {
  const specs = [...page.matchAll(/^```yaml\n(.*?)^```/gms)]
    .map(([, spec]) => spec!)
    .filter((spec) => spec.includes("tabs:"));
  expect(specs.length).toBeGreaterThan(4);
  for (const spec of specs) expect(await messagesOf(spec), spec).toEqual([]);
});

test("docs/spec.md names every key", () => {
  const keys = new Set<string>();
  JSON.parse(readFileSync(join(root, "schemas/spec.schema.json"), "utf8"), (name, value) => {
    if (value?.description) keys.add(name);
    return value;
  });
  expect(keys).toContain("anyOrder");
  expect([...keys].filter((key) => !page.includes(`\`${key}\``))).toEqual([]);
});
