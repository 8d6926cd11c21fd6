import { InputError, type Problem } from "../../base/problem.ts";
import { harmless } from "../../base/text.ts";
import { planExercise } from "../../items/plan.ts";
import { counted } from "../../messages/counted.ts";
import type { Notation } from "../../notations/brackets.ts";
import type { Draft } from "./draft.ts";
import { disable, type Example } from "./examples/example.ts";
import { collectFiles } from "./examples/files.ts";
import { findExamples } from "./examples/find.ts";
import { disableDependents, groupCases } from "./examples/group.ts";
import { labelledRuns, separateInput } from "./examples/input.ts";
import { detectNotation } from "./examples/notation.ts";
import { repair } from "./examples/repair.ts";
import { specLines, type SpecLine, type SpecOutline } from "./spec-text.ts";
import { guessLanguage, readStatement } from "./statement/read.ts";
import { Inference } from "./stub/infer.ts";
import { stubSource } from "./stub/source.ts";

const MAX_PROMPTS = 2000;
const MAX_TAB_NAMES = 4;
const ANNOUNCED =
  /\b(?:an?|een) +(?:\w*function|\w*functie|class|klasse) +(?:called |named |genaamd )?[`*]*([\p{L}\w$]+)/giu;

export async function draftFromStatement(file: string, name: string): Promise<Draft & { prompts: string[] }> {
  const { lines, title, description } = await readStatement(file);
  const { examples: prompts, strays } = findExamples(lines);
  if (prompts.length > MAX_PROMPTS) {
    throw new InputError({ file, message: `this statement has more than the limit of ${MAX_PROMPTS} prompts` });
  }
  const notation = detectNotation(prompts);
  const { examples, runs } = separateInput(prompts, notation);
  runs.push(...labelledRuns(lines));
  for (const example of examples) if (!example.disabled) repair(example, notation);
  const files = collectFiles(examples, file);

  const promptLines = new Set(prompts.flatMap(({ line, belowLines }) => [line, ...belowLines]));
  const prose = lines.flatMap(({ text, number }) => (promptLines.has(number) ? [] : text)).join("\n");
  const inference = infer(examples, notation, prose);
  const solution = stubSource(
    inference.outline,
    prose,
    examples.every(({ disabled }) => disabled),
  );
  const tabs = tabsOf(groupCases(examples, notation), inference);
  const spec = await loadableSpec({ title: title || name, notation, tabs, runs, strays }, examples, solution);

  const doubts = [...strays, ...[...examples, ...runs].flatMap((example) => example.doubts)];
  const notes: Problem[] = doubts
    .toSorted((a, b) => a.line - b.line)
    .map(({ line, message, remedy }) => ({ file, line, message, remedy }));
  if (examples.length + runs.length === 0) {
    const remedy = "An example starts with `>>> ` or `> `, or stands under Input and Output. Write the cases yourself.";
    notes.push({ file, message: "this statement has no examples", remedy });
  }
  if (
    examples.length > 0 &&
    runs.length === 0 &&
    examples.every((each) => each.disabled ?? !inference.subjects.get(each)?.length)
  )
    notes.push({ file, message: "no case calls anything that students write", remedy: "Add cases that do." });
  const left = examples.filter(({ disabled }) => disabled).length;
  const found = [
    ...(examples.length > 0 || runs.length === 0 ? [counted(examples.length, "prompt")] : []),
    ...(runs.length > 0 ? [`${counted(runs.length, "run")} of a program`] : []),
  ];
  return {
    files: {
      "spec.yaml": spec,
      "solution.ts": solution,
      [`description.${guessLanguage(lines)}.md`]: description,
      ...files,
    },
    prompts: examples.flatMap(({ source, disabled }) => (disabled ? [] : source)),
    notes,
    summary: `The spec has ${found.join(" and ")}${left > 0 ? `, ${left} only as a comment` : ""}.`,
    todo: [
      ...(doubts.length > 0 ? ["Settle each comment in spec.yaml that starts with CHECK."] : []),
      "Write the reference in solution.ts. Its stubs throw, so verify fails until then.",
    ],
  };
}

function infer(examples: Example[], notation: Notation, prose: string): Inference {
  const inference = new Inference(notation, new Set(Array.from(prose.matchAll(ANNOUNCED), ([, name = ""]) => name)));
  for (const example of examples) if (!example.disabled) inference.add(example);
  for (const [example, name] of inference.unset) {
    if (inference.outline.functions.has(name)) continue;
    disable(example, `no example sets ${name}`, "Add a step that does.");
  }
  for (const { line, belowLines, doubts } of inference.printers) {
    const message = "this is not a value, so it is expected as printed text";
    doubts.push({ line: belowLines[0] ?? line, message, remedy: "If the call returns it, put it in quotes." });
  }
  const { functions } = inference.outline;
  for (const name of functions.keys()) {
    const stem = name.replace(/\d{1,2}$/, "");
    const mentions = (word: string): boolean => prose.split(/[^\p{L}\w$]+/u).includes(word);
    const example = examples.find(({ source }) => source.includes(`${name}(`));
    if (!example || stem === name || mentions(name) || !(mentions(stem) || functions.has(stem))) continue;
    example.doubts.push({ line: example.line, message: `${name} may be ${stem} with a footnote's number` });
  }
  return inference;
}

function tabsOf(cases: Example[][], { subjects, outline }: Inference): SpecOutline["tabs"] {
  const tabs: SpecOutline["tabs"] = new Map();
  for (const steps of cases) {
    const all = [...new Set(steps.flatMap((step) => subjects.get(step) ?? []))];
    const classes = all.filter((name) => outline.classes.has(name));
    const name = (classes.length > 0 ? classes : all).slice(0, MAX_TAB_NAMES).join(", ") || "other";
    const first = steps.find(({ disabled }) => !disabled);
    if (all.length === 0 && first && first.below.length > 0 && !steps.some(({ disabled }) => disabled)) {
      first.doubts.push({ line: first.line, message: "this example calls nothing that students write" });
    }
    tabs.set(name, [...(tabs.get(name) ?? []), steps]);
  }
  return tabs;
}

/** Plans the spec as `grade` would, and turns what it refuses into comments, until it loads. */
async function loadableSpec(outline: SpecOutline, examples: Example[], solution: string): Promise<string> {
  const reference = { entry: "solution.ts", files: { "solution.ts": solution } };
  for (const example of examples) {
    const text = [example.source, ...example.below].join("\n");
    if (!example.disabled && harmless(text) !== text) disable(example, "this example holds a control character");
  }
  for (;;) {
    disableDependents(examples, outline.notation);
    const lines = specLines(outline);
    const spec = lines.map(({ text }) => `${text}\n`).join("");
    try {
      await planExercise({ name: "new", file: "spec.yaml", spec, files: {}, reference });
      return spec;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const refused = new Map<Example, [SpecLine, Problem]>();
      for (const problem of error.problems) {
        const line = lines[(problem.line ?? 0) - 1];
        if (line?.example && !refused.has(line.example)) refused.set(line.example, [line, problem]);
      }
      if (refused.size === 0) throw new Error(`the new spec does not load: ${error.message}`, { cause: error });
      for (const [example, [{ isBelow }, problem]] of refused) giveWay(example, isBelow === true, problem);
    }
  }
}

function giveWay(example: Example, isBelow: boolean, { message, remedy }: Problem): void {
  if (!isBelow || example.below.join() === "?")
    return disable(example, `this prompt is only a comment: ${message}`, remedy);
  const line = example.belowLines[0] ?? example.line;
  example.doubts.push({ line, message: `\`?\` stands in for this result: ${message}`, remedy, leftOut: example.below });
  example.below = ["?"];
}
