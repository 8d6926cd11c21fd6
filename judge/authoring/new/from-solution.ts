import { InputError, type Problem } from "../../base/problem.ts";
import { harmless } from "../../base/text.ts";
import { counted } from "../../messages/counted.ts";
import { Toolchain } from "../../run/toolchain.ts";
import { languageOf } from "../../source/module.ts";
import { readSignatures } from "../../source/types/signatures.ts";
import { yamlName } from "../cases/yaml.ts";
import { SCHEMA_POINTER, type Draft } from "./draft.ts";
import { draftFromStatement } from "./from-statement.ts";
import { examplesIn, readExamples } from "./sketch/examples.ts";
import { Sketcher, type Sketch } from "./sketch/sketch.ts";
import { Rehearsal } from "./solution/rehearsal.ts";
import { readSolution } from "./solution/solution.ts";
import { readBy } from "./tests/code.ts";
import { convertTests } from "./tests/convert.ts";

const SETTLE = "Settle each comment in spec.yaml that starts with CHECK.";
const DESCRIBE = "Put the statement in description.en.md.";

const within = (item: string): string[] => item.split("\n").map((line) => `      ${line}`.trimEnd());
const check = (text: string): string => `      # CHECK ${harmless(text).replaceAll("\n", " ").replace(/\.?$/, ".")}`;

/** Drafts an exercise around a solution: from its tests, from a statement's examples, or from its types alone. */
export async function draftFromSolution(file: string, source: string | undefined, name: string): Promise<Draft> {
  const solution = readSolution(file);
  const toolchain = new Toolchain();
  const rehearsal = new Rehearsal(solution, toolchain);
  try {
    await rehearsal.requireLoaded();
    let draft: Draft;
    if (source === undefined) draft = await fromTypes(rehearsal, name);
    else if (languageOf(source)) draft = await fromTests(rehearsal, source, name);
    else draft = await fromExamples(rehearsal, source, name);
    return { ...draft, files: { ...draft.files, ...solution.reference.files } };
  } finally {
    await rehearsal.close();
    toolchain.close();
  }
}

async function fromTypes(rehearsal: Rehearsal, name: string): Promise<Draft> {
  const { file } = rehearsal.solution;
  const sketches = await sketchesOf(rehearsal, []);
  const notes = gapsIn(sketches, file);
  if (readSignatures(rehearsal.solution.reference).words.has("random"))
    notes.push({
      file,
      message: "it uses random numbers, so give a `check` to each case whose answer depends on them",
    });
  const tabs = sketches.filter(({ cases, generated }) => cases.length + generated.length > 0);
  if (tabs.length === 0) {
    const remedy = "Give each function a name and types, show a call in a comment, or name its tests with --from.";
    throw new InputError([...notes, { file, message: "no function or class was found that can be tested", remedy }]);
  }
  const cases = tabs.flatMap((tab) => tab.cases).length;
  return {
    files: {
      "spec.yaml": specOf(name, [...tabs.map((tab) => tabLines(tab)), notes.map(({ message }) => check(message))]),
    },
    notes,
    summary: `The spec has ${counted(cases, "case")}, with ${generatedIn(tabs)}.`,
    todo: [DESCRIBE, `${SETTLE} The answers are the solution's own, so read them too.`],
  };
}

async function fromExamples(rehearsal: Rehearsal, statement: string, name: string): Promise<Draft> {
  const {
    prompts,
    files: { "solution.ts": _stub, ...files },
    ...draft
  } = await draftFromStatement(statement, name);
  const sketches = await sketchesOf(rehearsal, prompts);
  const tabs = sketches.filter(({ generated }) => generated.length > 0);
  const lines = tabs.flatMap((tab) => ["", ...tabLines({ ...tab, name: `${tab.name}, generated`, cases: [] })]);
  return {
    files: { ...files, "spec.yaml": `${files["spec.yaml"] as string}${lines.map((line) => `${line}\n`).join("")}` },
    notes: [...draft.notes, ...gapsIn(sketches, rehearsal.solution.file)],
    summary: `${draft.summary} The solution adds ${generatedIn(tabs)}.`,
    todo: [SETTLE],
  };
}

async function fromTests(rehearsal: Rehearsal, file: string, name: string): Promise<Draft> {
  const { tests, losses } = await convertTests(file, rehearsal);
  const notes: Problem[] = [...losses, ...tests.flatMap((test) => test.losses)].map((loss) => ({ file, ...loss }));
  const cases = tests.filter(({ item }) => item);
  if (cases.length === 0) throw new InputError([...notes, { file, message: "none of its tests could be converted" }]);
  const codes = cases.flatMap((test) => test.codes);
  const used = new Set(codes.flatMap(readBy));
  const { names } = rehearsal.solution;
  if (names.length > 0 && !names.some((offered) => used.has(offered)))
    notes.push({ file, message: "no test calls anything that the solution exports" });

  const lossLines = (own: typeof losses): string[] =>
    own.map(({ line, message }) => check(line ? `line ${line}: ${message}` : message));
  const tabNames = [...new Set(cases.map(({ tab }) => tab))];
  const tabs = tabNames.map((tab) => [
    `  - tab: ${yamlName(tab)}`,
    "    cases:",
    ...tests
      .filter((test) => test.tab === tab)
      .flatMap((test) => [...lossLines(test.losses), ...(test.item ? within(test.item) : [])]),
  ]);
  const strays = lossLines([
    ...losses,
    ...tests.filter(({ tab }) => !tabNames.includes(tab)).flatMap((test) => test.losses),
  ]);
  const sketches = (await sketchesOf(rehearsal, codes, (offered) => used.has(offered))).filter(
    ({ generated }) => generated.length > 0,
  );
  const dormant = sketches.map((tab) =>
    tabLines({ ...tab, name: `${tab.name}, generated`, cases: [] }).map((line) => `  # ${line.slice(2)}`),
  );
  const partial = cases.filter((test) => test.losses.length > 0).length;
  return {
    files: { "spec.yaml": specOf(name, [...tabs, strays, ...dormant]) },
    notes,
    summary: `${cases.length} of ${counted(tests.length, "test")} became ${cases.length === 1 ? "a case" : "cases"}${partial > 0 ? `, ${partial} only in part` : ""}.`,
    todo: [
      DESCRIBE,
      ...(notes.length > 0 ? [SETTLE] : []),
      ...(sketches.length > 0
        ? [`At the end of spec.yaml, ${generatedIn(sketches)} can be switched on: remove the first "# " of each line.`]
        : []),
    ],
  };
}

async function sketchesOf(
  rehearsal: Rehearsal,
  codes: readonly string[],
  isWanted?: (name: string) => boolean,
): Promise<Sketch[]> {
  const examples = await readExamples([...codes, ...examplesIn(rehearsal.solution)], rehearsal);
  return new Sketcher(rehearsal, examples).sketchAll(isWanted);
}

function gapsIn(sketches: readonly Sketch[], file: string): Problem[] {
  return sketches.flatMap(({ gaps }) => gaps.map((message) => ({ file, message })));
}

function generatedIn(sketches: readonly Sketch[]): string {
  const count = (wanted: string): number =>
    sketches.flatMap(({ generated }) => generated).filter(({ section }) => section === wanted).length;
  const [properties, sequences] = [count("properties"), count("sequences")];
  const parts = [
    ...(properties > 0 || sequences === 0 ? [counted(properties, "property", "properties")] : []),
    ...(sequences > 0 ? [counted(sequences, "sequence")] : []),
  ];
  return parts.join(" and ");
}

function tabLines({ name, cases, generated }: Sketch): string[] {
  const section = (key: string, lines: string[]): string[] => (lines.length > 0 ? [`    ${key}:`, ...lines] : []);
  return [
    `  - tab: ${yamlName(name)}`,
    ...section("cases", cases.flatMap(within)),
    ...["properties", "sequences"].flatMap((key) =>
      section(
        key,
        generated.filter((each) => each.section === key).flatMap(({ item, guess }) => [check(guess), ...within(item)]),
      ),
    ),
  ];
}

function specOf(name: string, sections: string[][]): string {
  const head = [SCHEMA_POINTER, "format: 1", `title: ${yamlName(name)}`, "tabs:"];
  const body = sections.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${head.join("\n")}\n${body.join("\n\n")}\n`;
}
