// Takes every label to be one letter.
import { readFileSync } from "node:fs";

export function labels(bestand: string): Map<string, string> {
  const lines = readFileSync(bestand, "utf8").trim().split("\n");
  return new Map(lines.map((line) => [line.slice(2), line.charAt(0)]));
}
