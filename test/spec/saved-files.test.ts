import { describe, expect, test } from "vitest";
import { assay, setUp } from "../support/command.ts";

const SPEC = `format: 1
title: Café menu
tabs:
  - tab: total
    hint: Prices are in €.
    limits: { time: 2s }
    cases:
      - |
        > total("menu.txt", ["thé",
            "crêpe"])
        7
        > show("menu.txt")
        | thé 2
        |
        | crêpe 5
  - tab: more
    hint: Prices are in €.
    limits: { time: 2s }
    cases:
      - transcript: |
          > total("own.txt", ["é"])
          1
        files:
          own.txt: |
            é 1
    properties:
      - given:
          order: list(dish(), 0, 3)
        call: total("menu.txt", order)
        runs: 20
`;

const REFERENCE = `import { readFileSync } from "node:fs";
const rows = (path: string) => readFileSync(path, "utf8").trim().split(\`
\`);
export function total(path: string, order: string[]): number {
  const prices = Object.fromEntries(rows(path).map((row) => row.split(" ")));
  return order.reduce((sum, dish) => sum + Number(prices[dish]), 0);
}
export const show = (path: string) => console.log(rows(path).join("\\n\\n"));
`;

const CLEAN = {
  "spec.yaml": SPEC,
  "solution.ts": REFERENCE,
  "support.ts": 'import { oneOf } from "assay-judge/reference";\nexport const dish = () => oneOf("thé", "crêpe");\n',
  "files/menu.txt": "thé 2\ncrêpe 5\n",
};

/** It fails a case and the property, so the report holds a hint, a stack and a counterexample. */
const SUBMISSION = REFERENCE.replace("  return order", '  if (order.length === 1) throw new Error("één");\n$&');

async function reportOf(exercise, submission: string | Buffer = SUBMISSION) {
  const { folder } = setUp(exercise, { "mine.ts": submission });
  return assay(["grade", "exercise", "submission/mine.ts", "--format", "json"], { cwd: folder });
}

let clean;
const cleanReport = async () => (clean ??= await reportOf(CLEAN));

test("the clean exercise passes one tab and explains the other", async () => {
  const { code, stdout, stderr } = await cleanReport();
  expect([code, stderr, JSON.parse(stdout).score]).toEqual([1, "", { earned: 1, possible: 2 }]);
  for (const part of ["Prices are in €.", "één", "mine.ts:6"]) expect(stdout).toContain(part);
});

const utf16 = (text: string) => Buffer.from(text, "utf16le");
const crlf = (text: string) => text.replaceAll("\n", "\r\n");

test.each([
  ["a byte order mark", (text) => `\uFEFF${text}`],
  ["CRLF", crlf],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["UTF-16 and CRLF", (text) => utf16(`\uFEFF${crlf(text)}`)],
  ["big-endian UTF-16", (text) => utf16(`\uFEFF${text}`).swap16()],
  ["UTF-16 without a byte order mark", utf16],
  ["Windows-1252", (text) => Buffer.from(text.replaceAll("€", "\x80"), "latin1")],
])("every file saved with %s grades the same", async (_, save) => {
  const saved = Object.fromEntries(Object.entries(CLEAN).map(([name, text]) => [name, save(text)]));
  expect(await reportOf(saved, save(SUBMISSION))).toEqual(await cleanReport());
});

describe("a spec grades the same", () => {
  const OPTIONS = "    hint: Prices are in €.\n    limits: { time: 2s }\n";
  const shared = (first: string, second: string) => SPEC.replace(OPTIONS, first).replace(OPTIONS, second);

  test.each([
    ["with trailing spaces", SPEC.replaceAll("\n", " \t \n")],
    ["with lists that are not indented", SPEC.replace(/^ {2}/gm, "")],
    ["with more indentation", SPEC.replace(/^ {2}/gm, "        ").replace(/^(?=.)/gm, " ")],
    ["without its last newline", SPEC.trimEnd()],
    ["with document marks and comments", `%YAML 1.2\n--- # menu\n${SPEC.replace("    cases:", "$& # first")}...\n`],
    [
      "with anchors",
      shared("    hint: &h Prices are in €.\n    limits: &l { time: 2s }\n", "    hint: *h\n    limits: *l\n"),
    ],
    ["with merge keys", shared("    <<: &o { hint: Prices are in €., limits: { time: 2s } }\n", "    <<: *o\n")],
  ])("%s", async (_, spec) => {
    expect(spec).not.toBe(SPEC);
    expect(await reportOf({ ...CLEAN, "spec.yaml": spec })).toEqual(await cleanReport());
  });

  test("under the name spec.yml", async () => {
    const { "spec.yaml": spec, ...others } = CLEAN;
    expect(await reportOf({ ...others, "spec.yml": spec })).toEqual(await cleanReport());
  });
});

test("a no-break space after the first key is named, on its own line", async () => {
  const { code, stderr } = await reportOf({ ...CLEAN, "spec.yaml": `# menu\n${SPEC.replace(": 1", ":\u00a01")}` });
  expect(code).toBe(2);
  expect(stderr).toContain("spec.yaml:2:8: YAML does not read a no-break space");
});
