import type { AnyNode, ExportDefaultDeclaration, Identifier, Literal, Program } from "acorn";
import { applyEdits, insertAt, type Edit } from "../source/edits.ts";
import { awaitsAtTopLevel, walk } from "../source/tree.ts";
import { boundNames, declaredNames } from "../source/scope.ts";
import type { Module } from "./program.ts";

/**
 * Wraps a module in a function, so that each case gets a fresh instance at the price of a call, and so that
 * names that are not exported can be reached. `$assay` is the loader's linker.
 */
export function wrapModule(source: string, program: Program, strict: boolean): Module {
  const parts = new ModuleParts(source);
  for (const statement of program.body) parts.add(statement);
  const isEsm = program.body.some(({ type }) => /^(Import|Export)/.test(type));
  const awaits = source.includes("await") && awaitsAtTopLevel(program);
  const isStrict =
    strict ||
    isEsm ||
    program.body.some((node) => node.type === "ExpressionStatement" && node.directive === "use strict");
  parts.redirectExpressions(program);

  const header = [
    "(function (exports, require, module, __filename, __dirname, $assay) {",
    `return ${awaits ? "async " : ""}function${isEsm ? "*" : ""} () {`,
    isStrict ? '"use strict";' : "",
    `$assay.declare(${getters([...parts.names].map((name) => [name, name]))});`,
    isEsm ? parts.linkage() : "",
  ];
  const code = `${header.join("")}\n${applyEdits(source.replace(/^#!/, "//"), parts.edits)}\n}})`;
  return { kind: isEsm ? "esm" : "script", code, awaits, requests: parts.requests };
}

function getters(entries: [name: string, expression: string][]): string {
  return `[${entries.map(([name, expression]) => `[${JSON.stringify(name)}, () => ${expression}]`).join(", ")}]`;
}

function nameOf(node: Identifier | Literal): string {
  return node.type === "Identifier" ? node.name : String(node.value);
}

class ModuleParts {
  readonly edits: Edit[] = [];
  readonly requests: string[] = [];
  readonly names = new Set<string>();
  private readonly imports: [local: string, expression: string][] = [];
  private readonly exports: [name: string, expression: string][] = [];
  private readonly stars: number[] = [];
  private readonly variables = new Set<string>();

  constructor(private readonly source: string) {}

  add(statement: AnyNode): void {
    switch (statement.type) {
      case "ImportDeclaration": {
        const request = this.request(statement.source);
        for (const specifier of statement.specifiers) {
          const whole = specifier.type === "ImportDefaultSpecifier" ? "default" : "*";
          const name = specifier.type === "ImportSpecifier" ? nameOf(specifier.imported) : whole;
          this.imports.push([specifier.local.name, imported(request, name)]);
        }
        return this.blank(statement.start, statement.end);
      }
      case "ExportAllDeclaration": {
        const request = this.request(statement.source);
        if (statement.exported) this.exports.push([nameOf(statement.exported), imported(request, "*")]);
        else this.stars.push(request);
        return this.blank(statement.start, statement.end);
      }
      case "ExportNamedDeclaration": {
        const request = statement.source ? this.request(statement.source) : undefined;
        for (const { local, exported } of statement.specifiers) {
          this.exports.push([
            nameOf(exported),
            request === undefined ? nameOf(local) : imported(request, nameOf(local)),
          ]);
        }
        for (const name of this.declare(statement.declaration)) this.exports.push([name, name]);
        return this.blank(statement.start, statement.declaration?.start ?? statement.end);
      }
      case "ExportDefaultDeclaration":
        return this.addDefault(statement);
      default:
        this.declare(statement);
    }
  }

  /** Points `import()` and `import.meta` at the loader, and tells it when an exported variable is assigned. */
  redirectExpressions(program: Program): void {
    const live = new Set(this.exports.map(([, local]) => local).filter((local) => this.variables.has(local)));
    if (live.size === 0 && !/\bimport\s*[(./]/.test(this.source)) return;
    walk(program, (node) => {
      if (node.type === "ImportExpression" || (node.type === "MetaProperty" && node.meta.name === "import")) {
        this.edits.push({ start: node.start, end: node.start + "import".length, text: "$assay" });
      } else if (assignedBy(node).some((name) => live.has(name))) {
        this.edits.push(insertAt(node.start, "$assay.changed("), insertAt(node.end, ")"));
      }
    });
  }

  /** Hands over the exports, then pauses while the loader runs the imported modules. */
  linkage(): string {
    const locals = this.imports.map(([local]) => `let ${local};`).join("");
    const refresh = this.imports.map(([local, expression]) => `${local} = ${expression};`).join("");
    return `${locals}$assay.link(${getters(this.exports)}, [${this.stars.join()}], () => {${refresh}}); yield;`;
  }

  private addDefault({ start, end, declaration }: ExportDefaultDeclaration): void {
    const [name] = this.declare(declaration);
    this.exports.push(["default", name ?? "$default"]);
    if (name !== undefined) return this.blank(start, declaration.start);
    const keywords = this.source.indexOf("default", start) + "default".length;
    this.edits.push({ start, end: keywords, text: "var $default =" }, insertAt(end, ";"));
  }

  private declare(declaration: AnyNode | null | undefined): string[] {
    const names = declaredNames(declaration);
    const isVariable = declaration?.type === "VariableDeclaration" && declaration.kind !== "const";
    for (const name of names) {
      this.names.add(name);
      if (isVariable) this.variables.add(name);
    }
    return names;
  }

  private request(specifier: Literal): number {
    return this.requests.push(String(specifier.value)) - 1;
  }

  /** The semicolon keeps the statements on either side apart. */
  private blank(start: number, end: number): void {
    this.edits.push({ start, end, text: `;${this.source.slice(start + 1, end).replace(/[^\n]/g, " ")}` });
  }
}

function imported(request: number, name: string): string {
  return `$assay.get(${request}, ${JSON.stringify(name)})`;
}

function assignedBy(node: AnyNode): string[] {
  if (node.type === "AssignmentExpression") return boundNames(node.left);
  return node.type === "UpdateExpression" && node.argument.type === "Identifier" ? [node.argument.name] : [];
}
