import { callParts } from "../../explain/call.ts";
import type { ExampleStep } from "../../model/example.ts";
import type { Notation } from "../../notations/brackets.ts";
import { applyEdits, type Edit } from "../../source/edits.ts";
import { parseModule } from "../../source/module.ts";
import { walk } from "../../source/tree.ts";
import { writeValue } from "./value.ts";

/** The code of each prompt that a step takes: its variables, and then its statements. */
export function promptsOf({ call = "", written, given }: ExampleStep, notation: Notation): string[] | undefined {
  const isPython = notation === "python";
  if (!given) return [isPython ? (written ?? toPython(call)) : call];
  const texts = Object.entries(given).map(([name, { source, value }]) => [
    name,
    isPython ? writeValue(value, notation) : source,
  ]);
  if (texts.some(([, text]) => text === undefined)) return undefined;
  const statements = statementsOf(call).map((statement) => (isPython ? toPython(statement) : statement));
  const { declared, calls } = callParts(statements, Object.fromEntries(texts));
  return [...declared.map(([name, text]) => `${isPython ? "" : "const "}${name} = ${text}`), ...calls];
}

function statementsOf(code: string): string[] {
  const { body } = parseModule("step.ts", code).tree;
  return body.length > 1 ? body.map(({ start, end }) => code.slice(start, end).replace(/;$/, "")) : [code];
}

/** Drops the keywords that Python lacks, and renames its constants. Whatever else differs is refused in planning. */
export function toPython(statement: string): string {
  const edits: Edit[] = [];
  walk(parseModule("step.ts", statement).tree, (node) => {
    const { start, end } = node;
    const upTo = (next: { start: number } | undefined): unknown =>
      edits.push({ start, end: next?.start ?? start, text: "" });
    if (node.type === "VariableDeclaration") upTo(node.declarations[0]);
    else if (node.type === "NewExpression") upTo(node.callee);
    else if (node.type === "AwaitExpression") upTo(node.argument);
    else if (node.type === "Literal" && node.raw === "null") edits.push({ start, end, text: "None" });
    else if (node.type === "Literal" && typeof node.value === "boolean")
      edits.push({ start, end, text: node.value ? "True" : "False" });
  });
  return applyEdits(statement, edits).replace(/;$/, "");
}
