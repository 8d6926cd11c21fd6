import { groupBy } from "../../base/group-by.ts";
import { clip, harmless } from "../../base/text.ts";
import { counted } from "../../messages/counted.ts";
import { indent, paragraphs, type Pen } from "../../report/text/pen.ts";
import type { Strength, Survivor } from "../mutate/strength.ts";
import { type Finding } from "./findings.ts";
import type { Verification } from "./verify.ts";

type Paint = Pen["paint"];

const linesOf = (text: string | undefined): string[] => (text ? harmless(text).split("\n") : []);
const placeOf = ({ file, line, column }: Partial<Finding>): string =>
  harmless([file, line, line && column].filter(Boolean).join(":"));

export function describeVerification(verification: Verification, paint: Paint): string {
  const { path, ok, counts, problems, warnings, notes, updated, mutation } = verification;
  const facts = [
    counts && counts.cases > 0 && counted(counts.cases, "case"),
    counts && counts.properties > 0 && counted(counts.properties, "property", "properties"),
    counts?.sequences && counted(counts.sequences, "sequence"),
    counts?.typeCases && counted(counts.typeCases, "type case"),
    counts?.rules && counted(counts.rules, "rule"),
    counts?.bugs && counted(counts.bugs, "bug"),
    counts && counts.samples > 0 && counted(counts.samples, "sample"),
    updated !== undefined && `${updated} \`?\` filled in`,
  ].filter(Boolean);
  const heading = `${ok ? paint.green("✓") : paint.red("✗")} ${paint.bold(harmless(path))}  ${paint.dim(facts.join(", "))}`;
  const blocks = [
    ...problems.map((finding) => findingLines(finding, paint.red("error"), paint)),
    ...warnings.map((finding) => findingLines(finding, paint.yellow("warning"), paint)),
    ...notes.map((finding) => findingLines(finding, paint.cyan("note"), paint)),
    ...(mutation ? mutationBlocks(mutation, paint) : []),
  ];
  return `${paragraphs([[heading.trimEnd()], ...blocks]).join("\n")}\n${blocks.length > 0 ? "\n" : ""}`;
}

export function describeTotals(all: readonly Verification[], paint: Paint, courses: Verification[] = []): string {
  const sum = (kind: "problems" | "warnings"): number => all.reduce((total, each) => total + each[kind].length, 0);
  const failed = all.filter(({ ok }) => !ok).length;
  const exercises = counted(all.length, "exercise");
  const inCourses = courses.flatMap(({ problems }) => problems).length;
  const faults = [
    inCourses > 0 && `${counted(inCourses, "problem")} in course.yaml`,
    failed > 0 && `${counted(sum("problems"), "problem")} in ${failed < all.length ? `${failed} of ` : ""}${exercises}`,
  ].filter(Boolean);
  const verdict = faults.length === 0 ? paint.green(`No problems in ${exercises}`) : paint.red(faults.join(", and "));
  return `${verdict}${sum("warnings") > 0 ? `, ${counted(sum("warnings"), "warning")}` : ""}.\n`;
}

function findingLines(finding: Finding, severity: string, paint: Paint): string[] {
  const { message, frame, detail, remedy } = finding;
  const [first, ...more] = linesOf(message);
  const under = [...more, ...linesOf(frame).map((line) => paint.dim(line)), ...linesOf(detail), ...linesOf(remedy)];
  return [`${paint.bold(placeOf(finding))}: ${severity}: ${first}`, ...indent(under)];
}

function mutationBlocks(mutation: Strength, paint: Paint): string[][] {
  const { mutants, caughtByCases, caughtByProperties, survivors, neverCalled, possiblyEquivalent, strength } = mutation;
  const row = (number: number, label: string): string => `  ${String(number).padStart(4)} ${label}`;
  const change = (survivor: Survivor): string[] => [
    `${paint.bold(placeOf(survivor))}: ${survivor.operator}`,
    paint.red(`  - ${clip(harmless(survivor.original), 300)}`),
    paint.green(`  + ${clip(harmless(survivor.mutated), 300)}`),
  ];
  const inputOf = (survivor: Survivor): string | undefined => survivor.case ?? survivor.input;
  const byInput = [...new Set(survivors.map(inputOf))].map((input) => {
    const group = survivors.filter((survivor) => inputOf(survivor) === input);
    const them = group.length > 1 ? "them" : "it";
    const lead = group[0]?.case ? `This case catches ${them}` : `This input shows ${them}`;
    const doubt = group[0]?.beyondGenerators ? ", if the input is valid; the generators did not make it" : "";
    return [...group.flatMap(change), ...indent([`${lead}${doubt}:`, ...indent(linesOf(input), "    ")])];
  });
  const uncalled = [...groupBy(neverCalled, (each) => `${each.file} ${each.function}`).values()].map(
    (group) =>
      `${paint.bold(placeOf({ ...group[0], column: undefined }))}: ${harmless(group[0]?.function ?? "")} is never called (${counted(group.length, "mutant")})`,
  );
  const titled = (title: string, blocks: string[][]): string[][] =>
    blocks.length > 0 ? [[paint.yellow(title)], ...blocks] : [];
  return [
    [
      paint.bold(
        `Strength ${strength}%: ${caughtByCases + caughtByProperties} of ${counted(mutants, "mutant")} caught`,
      ),
      row(caughtByCases, "by the fixed cases"),
      row(caughtByProperties, "more by the properties"),
      row(survivors.length, "survived, and differ from the reference"),
      ...(neverCalled.length > 0 ? [row(neverCalled.length, "in functions that are never called")] : []),
      row(possiblyEquivalent.length, "possibly equivalent"),
    ],
    ...titled("Bugs that get full marks:", byInput),
    ...titled(
      "Never called: add a case for each, or remove it from the reference.",
      uncalled.length > 0 ? [uncalled] : [],
    ),
    ...titled(
      "Possibly equivalent: no input was found that tells them from the reference.",
      possiblyEquivalent.map(change),
    ),
  ];
}
