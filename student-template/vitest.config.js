import { existsSync } from "node:fs";
import { relative } from "node:path";
import { reporter } from "assay-judge/template";
import { defineConfig } from "vitest/config";

/** The test file of the exercise that a file belongs to. */
function testsOf(file) {
  const parts = relative(import.meta.dirname, file).split(/[\\/]/).slice(1);
  return parts.map((_, index) => `tests/${parts.slice(0, index + 1).join("/")}.test.js`).filter(existsSync);
}

export default defineConfig({
  test: {
    include: ["tests/**/*.test.js", "exercises/**/*.test.{ts,js}"],
    // For every failure in vitest's own form: npm test -- --reporter=default
    reporters: [reporter],
    // The judge has time limits of its own.
    testTimeout: 0,
    // The judge reads your code and the tests do not import it, so vitest has to be told what to rerun.
    watchTriggerPatterns: [{ pattern: /\/exercises\//, testsToRun: testsOf }],
  },
});
