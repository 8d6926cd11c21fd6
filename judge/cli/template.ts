import { print } from "../base/print.ts";
import { harmless } from "../base/text.ts";
import { writeTemplate, type TemplateOptions } from "../template/template.ts";
import { Progress } from "./progress.ts";
import { EXIT, log } from "./terminal.ts";

export async function template(course: string, folder: string, flags: TemplateOptions): Promise<number> {
  let progress: Progress | undefined;
  const { count, warnings } = await writeTemplate(course, folder, flags, (done, total, name) =>
    (progress ??= new Progress(total, "exercises")).update(done, name),
  ).finally(() => progress?.stop());
  for (const warning of warnings) log(`warning: ${warning}`);
  const exercises = count === 1 ? "1 exercise" : `${count} exercises`;
  print(harmless(`Wrote ${exercises} to ${folder}. Students start with: npm install && npm test\n`));
  return EXIT.done;
}
