import { join } from "node:path";
import { LANGUAGES, localise } from "../../base/language.ts";
import { InputError, messageOf } from "../../base/problem.ts";
import { dodonaFault } from "../../report/platforms/dodona.ts";
import { isFile, readText } from "../../spec/disk.ts";
import { MAX_SPEC_BYTES } from "../../spec/limits.ts";
import { jsonText, prepareFolder, under, type Contents } from "../../template/generated.ts";
import { keptWarning, refuseOverlap } from "../../template/template.ts";
import { needsOf } from "../limits.ts";
import { COMPILER, ENTRY, type Exporter } from "./judge-files.ts";
import { wholeExercise } from "./whole-exercise.ts";

const JUDGE_CONFIG = { time_limit: 70, memory_limit: 1_000_000_000 };

const RUN = `#!/bin/sh
here=$(dirname "$0")
[ -x "$here/${COMPILER}" ] || chmod +x "$here/${COMPILER}"
if node -e 'process.exit(process.features.require_module ? 0 : 1)' </dev/null; then
  exec node "$here/${ENTRY}" dodona
fi
cat <<'END'
${dodonaFault("This judge needs an image with Node 20.19, 22.12 or a later version, such as dodona/dodona-tested.", "en")}END
`;

interface Config {
  description?: object;
  evaluation?: { time_limit?: number; memory_limit?: number };
}

/** Two repositories, because Dodona takes every folder with a config.json in an exercise repository for an exercise. */
export const exportDodona: Exporter = async (request) => {
  const { path, plan, target, judge } = request;
  const [judgeFolder, folder] = [join(target, "judge"), join(target, "exercises", plan.name)];
  refuseOverlap([path], folder);
  const { evaluation, description, stub } = await wholeExercise(request);
  const { seconds, bytes } = needsOf(plan);
  // Dodona writes its own token into this file, and an instructor adds labels and access.
  const earlier = readConfig(join(folder, "config.json"));
  const config = {
    type: "exercise",
    access: "private",
    programming_language: stub.name.endsWith(".ts") ? "typescript" : "javascript",
    ...earlier,
    description: {
      ...earlier.description,
      names: Object.fromEntries(LANGUAGES.map((language) => [language, localise(plan.title, language)])),
    },
    evaluation: {
      ...earlier.evaluation,
      time_limit: Math.max(seconds, Number(earlier.evaluation?.time_limit) || 0),
      memory_limit: Math.max(bytes, Number(earlier.evaluation?.memory_limit) || 0),
    },
  };
  const exercise: Contents = {
    "config.json": jsonText(config),
    ...under("description", {
      ...withLanguage(description.files, request.language),
      "boilerplate/boilerplate": stub.text,
    }),
    ...under("evaluation", evaluation),
    ...under("workdir", plan.files),
  };
  const writes = [
    prepareFolder(judgeFolder, {
      ...judge,
      run: RUN,
      "config.json": jsonText(JUDGE_CONFIG),
      // Nothing is installed on Dodona, so a user's own ignore rules must not keep these out.
      ".gitignore": "!dist/\n!lib/\n!node_modules/\n",
      ".gitattributes": "* -text\n",
    }),
    prepareFolder(folder, exercise, isFile(join(folder, ".assay-files.json")) ? ["config.json"] : []),
  ];
  return {
    warnings: writes.flatMap((write) => write()).map(keptWarning),
    lines: [
      `Wrote the judge to ${judgeFolder}. Make it a git repository, and ask Dodona's staff to add it with the image dodona/dodona-tested.`,
      `Wrote the exercise to ${folder}. It holds the reference, so keep its repository private.`,
    ],
  };
};

/** Dodona only finds a page whose name has a language. */
function withLanguage(files: Contents, language: string): Contents {
  const renamed = Object.entries(files).map(([name, content]) => {
    const better = name.replace(/^description(?=\.(md|html)$)/, `description.${language}`);
    return [Object.hasOwn(files, better) ? name : better, content];
  });
  return Object.fromEntries(renamed) as Contents;
}

function readConfig(file: string): Config {
  try {
    return isFile(file) ? { ...(JSON.parse(readText(file, MAX_SPEC_BYTES)) as Config) } : {};
  } catch (error) {
    throw new InputError({ file, message: `this is not valid JSON: ${messageOf(error)}` });
  }
}
