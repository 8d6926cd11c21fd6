import type { Files } from "../model/plan.ts";
import type { Input } from "../model/result.ts";
import { applyEdits } from "../source/edits.ts";
import { parseModule } from "../source/module.ts";
import { outerNames, type NameUse } from "../source/scope.ts";

const PRIMITIVE = /^["\d-]|^(true|false|null)$/;
const INLINE_WIDTH = 100;
/** Ends a statement, and is in no printed value. */
const SEPARATOR = ";\u2029";

/** A call with its variables filled in, as TypeScript to paste. `given` holds the source of each value. */
export function showCall(call: string, given: Record<string, string>): string {
  const { declared, calls } = callParts([call], given);
  return [...declared.map(([name, source]) => `const ${name} = ${source};`), ...calls].join("\n");
}

/** Statements with those of their variables written in that read well there. The others are to be declared first. */
export function callParts(
  statements: string[],
  given: Record<string, string>,
): { declared: [name: string, source: string][]; calls: string[] } {
  const call = statements.join(SEPARATOR);
  const uses = usesIn(call)?.filter(({ node }) => Object.hasOwn(given, node.name));
  const declared: [string, string][] = [];
  const inlined: NameUse[] = [];
  let width = call.length;
  for (const [name, source] of Object.entries(given)) {
    const own = uses?.filter(({ node }) => node.name === name);
    if (own?.length === 0) continue;
    // An object that is used twice must stay one object.
    const canInline = own?.every(standsAlone) && (own.length === 1 || PRIMITIVE.test(source));
    const grown = width + (own?.length ?? 0) * (source.length - name.length);
    if (own && canInline && grown <= INLINE_WIDTH && !source.includes("\n")) {
      inlined.push(...own);
      width = grown;
    } else {
      declared.push([name, source]);
    }
  }
  const edits = inlined.map(({ node }) => ({ start: node.start, end: node.end, text: given[node.name] ?? "" }));
  return { declared, calls: applyEdits(call, edits).split(SEPARATOR) };
}

/**
 * A step of a sequence with every value in the place of its name. An object that is used twice is declared first,
 * under its name with this suffix.
 */
export function writtenIn(step: string, given: Record<string, string>, suffix: string): string {
  const uses = usesIn(step)?.filter(({ node }) => Object.hasOwn(given, node.name)) ?? [];
  const isShared = (name: string): boolean =>
    !PRIMITIVE.test(given[name] ?? "") && uses.filter(({ node }) => node.name === name).length > 1;
  const edits = uses.map((use) => {
    const { node, parent } = use;
    const source = isShared(node.name) ? node.name + suffix : (given[node.name] ?? "");
    const isPlain =
      standsAlone(use) ||
      /^(Property|VariableDeclarator|TemplateLiteral)$/.test(parent?.type ?? "") ||
      (parent?.type === "AssignmentExpression" && parent.right === node);
    const needsBrackets =
      !isPlain &&
      (/^[-{]|=>|^function/.test(source) ||
        (parent?.type === "MemberExpression" && parent.object === node && /^\d/.test(source)));
    const text = needsBrackets ? `(${source})` : source;
    return {
      start: node.start,
      end: node.end,
      text: parent?.type === "Property" && parent.shorthand ? `${node.name}: ${text}` : text,
    };
  });
  const declared = Object.keys(given)
    .filter(isShared)
    .map((name) => `const ${name}${suffix} = ${given[name]}; `);
  return declared.join("") + applyEdits(step, [...new Map(edits.map((edit) => [edit.start, edit])).values()]);
}

/** Undefined when the call is no module on its own. */
function usesIn(call: string): NameUse[] | undefined {
  const { tree, problem } = parseModule("call", call);
  return problem ? undefined : outerNames(tree);
}

function standsAlone({ node, parent }: NameUse): boolean {
  if (parent?.type === "CallExpression" || parent?.type === "NewExpression") return parent.callee !== node;
  return parent?.type === "ArrayExpression";
}

export function shellWord(word: string): string {
  return /^[\w./=:,@%+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function showCommand(entry: string, args: readonly string[]): string {
  return ["node", ...[entry, ...args].map(shellWord)].join(" ");
}

export function showInput(stdin: string): string {
  return stdin && ` < ${JSON.stringify(stdin.slice(0, 1000))}`;
}

export function showInputs({ stdin, files }: { stdin: string; files: Files }): Input[] {
  const texts = Object.entries(files).flatMap(([name, text]): Input[] =>
    typeof text === "string" ? [{ kind: "file", name, text }] : [],
  );
  return stdin === "" ? texts : [{ kind: "stdin", text: stdin }, ...texts];
}
