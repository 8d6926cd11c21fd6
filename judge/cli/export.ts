import type { Language } from "../base/language.ts";
import { print } from "../base/print.ts";
import { harmless } from "../base/text.ts";
import { loadPlan } from "../grade/load.ts";
import { exportClassroom50 } from "../platforms/export/classroom50.ts";
import { exportDodona } from "../platforms/export/dodona.ts";
import { exportGradescope } from "../platforms/export/gradescope.ts";
import { judgeFiles, type Exporter } from "../platforms/export/judge-files.ts";
import type { Platform } from "../platforms/names.ts";
import { Toolchain } from "../run/toolchain.ts";
import { EXIT, log } from "./terminal.ts";

const EXPORTERS: Record<Platform, Exporter> = {
  dodona: exportDodona,
  gradescope: exportGradescope,
  classroom50: exportClassroom50,
};

export async function exportTo(platform: Platform, path: string, target: string, language: Language): Promise<number> {
  const plan = await loadPlan(path);
  const judge = judgeFiles();
  const toolchain = new Toolchain();
  try {
    const { lines, warnings } = await EXPORTERS[platform]({ path, plan, target, language, judge, toolchain });
    for (const warning of warnings) log(`warning: ${warning}`);
    print(harmless(`${lines.join("\n")}\n`));
    return EXIT.done;
  } finally {
    toolchain.close();
  }
}
