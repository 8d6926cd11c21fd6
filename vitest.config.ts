import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Only a guard against hangs: no test asserts on speed.
const patience = { testTimeout: 180_000, hookTimeout: 180_000 };

// All but the first take long: they run into limits, search for many faults, or follow whole pages of the manual.
const system = [
  "test/system/**/*.test.ts",
  "test/server/site/*.test.ts",
  "test/run/limits.test.ts",
  "test/authoring/verify-shipped.test.ts",
  "test/locate/mistakes.test.ts",
  "test/exercises.test.ts",
  "test/report/size.test.ts",
  "test/authoring/mutate.test.ts",
  "test/run/like-node.test.ts",
  "test/docs/instructors.test.ts",
  "test/docs/recipes.test.ts",
  "test/items/student-tests.test.ts",
  "test/authoring/new-from-code.test.ts",
  "test/run/right-code.test.ts",
  "test/authoring/fairness.test.ts",
  "test/authoring/verify.test.ts",
  "test/authoring/update.test.ts",
  "test/items/sequences.test.ts",
  "test/locate/causes.test.ts",
  "test/template/drift.test.ts",
  "test/notations/tested/convert.test.ts",
];

export default defineConfig({
  test: {
    // The main process only waits, so it needs no core of its own.
    maxWorkers: availableParallelism(),
    projects: [
      { test: { name: "portable", include: ["test/**/*.test.ts"], exclude: system, ...patience } },
      { test: { name: "system", include: system, ...patience } },
    ],
  },
});
