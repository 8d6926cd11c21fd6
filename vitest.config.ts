import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Only a guard against hangs: no test asserts on speed.
const patience = { testTimeout: 180_000, hookTimeout: 180_000 };

// All but the first take long: they run into limits, or search for many faults.
const system = [
  "test/system/**/*.test.ts",
  "test/run/limits.test.ts",
  "test/authoring/verify-shipped.test.ts",
  "test/locate/mistakes.test.ts",
  "test/exercises.test.ts",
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
