import { randomInt } from "node:crypto";
import { InvalidArgumentError, Option } from "commander";
import { LANGUAGES } from "../base/language.ts";
import { FORMATS, formatOfFile } from "../report/formats.ts";

const MAX_SEED = 2 ** 31 - 1;

export function seedOption(): Option {
  return new Option("--seed <n|random>", "seed of the generated inputs (default: 1)").argParser((text) => {
    if (text === "random") return randomInt(MAX_SEED);
    if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
    throw new InvalidArgumentError("Give a whole number, or random.");
  });
}

export function languageOption(): Option {
  return new Option("--lang <language>", "language of the feedback").choices(LANGUAGES).default("en");
}

export function isolationOption(): Option {
  return new Option("--isolation <level>", "how submissions are confined")
    .choices(["auto", "os", "node"])
    .default("auto");
}

export function formatOption(): Option {
  return new Option("--format <format>", "of the report on standard output").choices(FORMATS).default("text");
}

export function outOption(): Option {
  return new Option("--out <file>", "also write a report, in the format of its extension; repeatable").argParser(
    (path, earlier: string[] = []) => {
      if (formatOfFile(path)) return [...earlier, path];
      throw new InvalidArgumentError("Its extension must be .json, .html, .xml, .md or .txt.");
    },
  );
}
