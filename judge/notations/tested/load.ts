import { CacheEntry } from "../../base/cache.ts";
import type { Plan } from "../../model/plan.ts";
import { DataFiles, isUnchanged, type Consulted } from "./data.ts";
import { readSuite } from "./folder.ts";
import type { SuiteLanguage } from "./settings.ts";

export async function loadSuite(path: string, language: SuiteLanguage | undefined): Promise<Plan> {
  const suite = readSuite(path, language);
  const cached = new CacheEntry<{ plan: Plan; consulted: Consulted }>("suite", JSON.stringify(suite));
  const known = cached.read();
  if (known && isUnchanged(known.consulted)) return known.plan;
  const data = new DataFiles(suite);
  const plan = (await import("./build.ts")).planSuite(suite, data);
  cached.write({ plan, consulted: data.consulted });
  return plan;
}
