import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inspect, isFile } from "../../../spec/disk.ts";
import { MAX_FOLDER_BYTES } from "../../../spec/limits.ts";
import type { Example } from "./example.ts";

const EXTENSIONS = "txt|csv|tsv|json|xml|dat|data|log|in|out|fasta|fa|fastq|md|html|ini|ppm|pgm|png|bin";
const FILE_NAME = new RegExp(
  String.raw`(['"])((?:[\p{L}\w-][\p{L}\w.-]*/)*[\p{L}\w.-]+\.(?:${EXTENSIONS}))(\d{0,2})\1`,
  "gu",
);

/** Where Dodona and Assay keep an exercise's data, seen from its statement. */
const PLACES = [".", "files", "workdir", "../workdir", "media", "media/data", "media/workdir", "data"];

export const fileNamesIn = (source: string): string[] =>
  Array.from(source.matchAll(FILE_NAME), (match) => match[2] ?? "");

/** Finds the files that examples name, and takes footnote digits off their names. Gives them by path in the exercise. */
export function collectFiles(examples: Example[], statement: string): Record<string, Uint8Array> {
  const files: Record<string, Uint8Array> = {};
  const seen = new Set<string>();
  let room = MAX_FOLDER_BYTES;
  const locate = (name: string): string | undefined =>
    PLACES.map((place) => join(dirname(statement), place, name)).find(isFile);
  for (const example of examples) {
    const { line, doubts } = example;
    example.source = example.source.replace(FILE_NAME, (_, quote: string, stem: string, digits: string) => {
      const name = digits && locate(stem + digits) ? stem + digits : stem;
      if (name !== stem + digits) {
        doubts.push({ line, message: `the ${digits} in ${stem}${digits} was taken for a footnote, and left out` });
      }
      const path = seen.has(name) ? undefined : locate(name);
      if (path && inspect(path).size <= room) {
        room -= inspect(path).size;
        files[`files/${name}`] = readFileSync(path);
      } else if (!seen.has(name)) {
        const message = `the file ${name} ${path ? "is too large to copy" : "does not exist beside the statement"}`;
        doubts.push({ line, message, remedy: `If the call reads it, add it to the exercise as files/${name}.` });
      }
      seen.add(name);
      return quote + name + quote;
    });
  }
  return files;
}
