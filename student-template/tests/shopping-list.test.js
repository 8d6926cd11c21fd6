import { loadTests } from "assay-judge/template";
import { describe, test } from "vitest";

for (const tab of loadTests(import.meta.filename)) {
  describe(tab.name, () => {
    for (const { name, run } of tab.tests) test.skipIf(!run)(name, (context) => run(context));
  });
}
