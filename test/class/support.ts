import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { ZipFile } from "yazl";
import { root } from "../support/workspace.ts";

export const COIN = join(root, "exercises/counterfeit-coin");

export const DOUBLE = {
  "spec.yaml": `title: { en: Twice as much, nl: Dubbel zoveel }
tabs:
  - tab: double
    cases: ["> double(2)\\n4"]
  - tab: exam
    hidden: true
    points: 2
    cases: ["> double(-731)\\n-1462"]
`,
  "solution.js": "function double(n) { return 2 * n; }",
};
export const HALF = { "spec.yaml": 'title: Halving\ntabs: [{ tab: half, cases: ["> half(2)\\n1"] }]' };

export const RIGHT = "function double(n) { return n + n; }";
export const WRONG = "function double(n) { return n * n; }";

export function under<Content>(folder: string, files: Record<string, Content>): Record<string, Content> {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
}

export function readGrades(out: string): Record<string, string>[] {
  return parse(readFileSync(join(out, "grades.csv")), { bom: true, columns: true });
}

export function finishedResults(out: string): string[] {
  try {
    return readdirSync(join(out, ".assay/results")).filter((name) => name.endsWith(".json"));
  } catch {
    return [];
  }
}

export function zipOf(files: Record<string, string | Buffer>, modes: Record<string, number> = {}): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) {
    zip.addBuffer(Buffer.from(content), name, name in modes ? { mode: modes[name] } : {});
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** Gives an entry a name that the zip library would refuse to write. Both must have the same length. */
export function renamed(zip: Buffer, from: string, to: string): Buffer {
  return Buffer.from(zip.toString("latin1").replaceAll(from, to), "latin1");
}
