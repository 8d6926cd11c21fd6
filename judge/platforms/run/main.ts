// dist/platform.cjs: what the entry script of an export starts.
import { messageOf } from "../../base/problem.ts";
import { harmless } from "../../base/text.ts";
import type { Platform } from "../names.ts";

const ROLES: Record<Platform | "worker", (folder: string) => Promise<void>> = {
  dodona: async () => (await import("./dodona.ts")).runDodona(),
  gradescope: async (root) => (await import("./gradescope.ts")).runGradescope(root),
  classroom50: async (bundle) => (await import("./classroom50.ts")).runClassroom50(bundle),
  worker: async () => (await import("./worker.ts")).work(),
};

const [role, folder = "."] = process.argv.slice(2);
ROLES[role as keyof typeof ROLES](folder).catch((error: unknown) => {
  console.error(harmless(`error: the judge failed, which says nothing about the submission: ${messageOf(error)}`));
  process.exitCode = 3;
});
