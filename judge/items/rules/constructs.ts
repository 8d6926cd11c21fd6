import { isBuiltin } from "node:module";
import { nearest } from "../../base/nearest.ts";
import type { Problem } from "../../base/problem.ts";
import { isRelative } from "../../base/sources.ts";
import { CONSTRUCTS, type Construct } from "../../model/plan.ts";
import { DOM_GLOBALS } from "../../model/surroundings.ts";
import { isGlobal, isLanguageGlobal } from "../../source/globals.ts";
import { standardMembers } from "../../source/rules/standard.ts";
import type { Context } from "../planning/context.ts";

type Mistake = Pick<Problem, "message" | "remedy">;

const NAME = String.raw`[\p{ID_Start}$_][\p{ID_Continue}$]*`;
const METHOD = new RegExp(String.raw`^(?:\w+\.prototype)?\.(${NAME})(?:\(\))?$`, "u");
const PATH = new RegExp(String.raw`^(${NAME})(?:\.(${NAME}))?(\(\))?$`, "u");
const OTHER_WORDS: [words: RegExp, meant: string][] = [
  [/^(for|while|do|iteration)\b/, "loops"],
  [/^(as|(type.?)?assertions?)$/, "casts"],
  [/^@?ts-|^@/, "directives"],
  [/^(let|assignments?|mutate)$/, "mutation"],
  [/^(import|require)$/, "imports"],
];

/** What a spec means by a word under `forbid` or `require`. A misspelled one would forbid nothing, so it is refused. */
export function readConstruct(
  text: string,
  { declared, packages }: Pick<Context, "declared" | "packages">,
  members: ReadonlySet<string>,
): Construct | Mistake {
  const known = CONSTRUCTS.find((each) => each === text);
  if (known) return { is: known };
  if (text === "imports") return { is: "import" };
  const module = /^import\s+["']?([^\s"']+)["']?$/.exec(text)?.[1] ?? (text.startsWith("node:") ? text : undefined);
  if (module !== undefined)
    return isBuiltin(module) || isRelative(module) || Object.hasOwn(packages?.entries ?? {}, module)
      ? { is: "import", name: module }
      : {
          message: `"${module}" is no module of Node, and no listed package`,
          remedy: "For a file, write a path such as ./lib.ts.",
        };
  const method = METHOD.exec(text)?.[1];
  if (method !== undefined) {
    const meant = standardMembers().has(method) || members.has(method) ? undefined : nearest(method, standardMembers());
    if (meant)
      return {
        message: `no standard object has the method .${method}`,
        remedy: `Did you mean .${meant}? For a method of the submission's own, write ${method}().`,
      };
    return { is: members.has(method) && !standardMembers().has(method) ? "function" : "method", name: method };
  }
  const [, first = "", second, brackets] = PATH.exec(text) ?? [];
  if (second === undefined && declared.byName.has(first)) return { is: "function", name: first };
  if (isGlobal(first) || DOM_GLOBALS.includes(first)) return readGlobal(first, second);
  if (second === undefined && standardMembers().has(first)) return { is: "method", name: first };
  if (second === undefined && brackets) return { is: "function", name: first };
  const meant =
    OTHER_WORDS.find(([words]) => words.test(text))?.[1] ??
    (isBuiltin(text) ? `import ${text}` : nearest(text, [...CONSTRUCTS, "imports", ...declared.byName.keys()]));
  const choice = `Write one of ${CONSTRUCTS.join(", ")}, imports; or such as .sort, Math.max, helper() or import fs.`;
  return { message: `a rule cannot look for "${text}"`, remedy: meant ? `Did you mean ${meant}?` : choice };
}

function readGlobal(first: string, second: string | undefined): Construct | Mistake {
  if (second === undefined) return { is: "global", name: first };
  const owner =
    isLanguageGlobal(first) || first === "console" ? (Reflect.get(globalThis, first) as unknown) : undefined;
  const names = Object.getOwnPropertyNames(Object(owner));
  const meant = names.includes(second) ? undefined : standardMembers().has(second) ? "" : nearest(second, names);
  if (owner === undefined || meant === undefined) return { is: "global", name: `${first}.${second}` };
  return {
    message: `${first} has no ${second}`,
    remedy: `Did you mean ${meant ? `${first}.${meant}` : `.${second}`}?`,
  };
}
