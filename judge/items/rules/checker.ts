import { Positions } from "../../base/positions.ts";
import { lint } from "../../compile/linter.ts";
import type { Diagnostic } from "../../compile/program.ts";
import type { Words } from "../../messages/checks.ts";
import { itemsIn, type Construct, type Rule } from "../../model/plan.ts";
import { reachedFrom } from "../../source/imports.ts";
import { parseModule, type ParsedModule } from "../../source/module.ts";
import type { Code, Definition } from "../../source/rules/definitions.ts";
import { Graph, type Certainty } from "../../source/rules/graph.ts";
import { usesOf, type Use } from "../../source/rules/uses.ts";
import type { Session } from "../running/session.ts";
import { implicitAnyIn } from "./implicit-any.ts";
import { nounFor, scopeFor } from "./words.ts";

/** A submission's own code, and what breaks a rule in it. */
export class RuleChecker {
  readonly graph: Graph;
  private readonly modules: ParsedModule[];
  private readonly positions = new Map<Code, Positions>();

  constructor(
    private readonly session: Session,
    private readonly words: Words,
  ) {
    const { sources } = session.setting;
    const { entries, modules } = session.work.compiled.program;
    // A module of types alone is no part of the compiled program.
    const files = new Set([...entries, ...Object.keys(modules)].flatMap((file) => reachedFrom(file, sources)));
    this.modules = [...files].flatMap((file) =>
      Object.hasOwn(sources, file) ? parseModule(file, sources[file] ?? "") : [],
    );
    this.graph = new Graph(this.modules);
    for (const code of this.graph.definitions.codes)
      this.positions.set(code, new Positions(code.module.file, code.module.text));
  }

  get hasCode(): boolean {
    return this.graph.definitions.codes.some(({ outline }) =>
      outline.nodes.some(({ type }) => !/^(Program|EmptyStatement|ExportNamedDeclaration)$/.test(type)),
    );
  }

  lacks({ within }: Rule): string | undefined {
    return within.find((path) => this.startsOf(path).length === 0);
  }

  /** What a `require` asks and does not get, for each of its functions. */
  unmet(constructs: readonly Construct[], within: readonly string[]): string[] {
    const scopes = within.length > 0 ? within.map((path) => [path]) : [[]];
    return scopes.flatMap((scope) => {
      const isIn = this.scopeOf(scope, "possible");
      const missing = constructs.filter((each) => !usesOf(each, this.graph, "possible").some(isIn));
      return missing.map((each) => this.words.rules.required(nounFor(each, this.words), scopeFor(scope, this.words)));
    });
  }

  async violations(rule: Rule): Promise<Diagnostic[]> {
    const isIn = this.scopeOf(rule.within, "sure");
    const found: (Use & { text: string })[] = [];
    if (rule.form === "lint") found.push(...(await this.lint(rule.rules)));
    for (const construct of rule.form === "forbid" ? rule.constructs : []) {
      const { reasons, forbidden } = this.words.rules;
      const ruling = forbidden(nounFor(construct, this.words), scopeFor(rule.within, this.words));
      const reason = construct.is in reasons ? `${reasons[construct.is as keyof typeof reasons]} ` : "";
      found.push(...usesOf(construct, this.graph, "sure").map((use) => ({ ...use, text: reason + ruling })));
      if (construct.is !== "any") continue;
      const { answerer, work } = this.session;
      const untyped = await implicitAnyIn(this.modules, answerer.plan, work.toolchain.compiler);
      found.push(...untyped.map((each) => ({ ...this.useAt(each), text: `${reasons.implicitAny} ${ruling}` })));
    }
    const order = (use: Use): number => this.graph.definitions.codes.indexOf(use.code);
    const places = found
      .filter(isIn)
      .sort((a, b) => order(a) - order(b) || a.offset - b.offset)
      .map(({ code, offset, text }) => ({ ...(this.positions.get(code) as Positions).place(offset), text }));
    return places.filter(
      (place, index) =>
        places.findLastIndex(
          (other, at) =>
            at < index &&
            at > index - 20 &&
            other.file === place.file &&
            other.line === place.line &&
            other.text === place.text,
        ) < 0,
    );
  }

  private async lint(rules: readonly string[]): Promise<(Use & { text: string })[]> {
    const { answerer, setting } = this.session;
    const asked = itemsIn(answerer.plan).flatMap((item) =>
      item.kind === "type" ? item.names : item.kind === "rule" ? item.within : [],
    );
    const wanted = [...setting.wanted, ...asked].flatMap((name) => this.startsOf(name));
    const found = await lint(Object.fromEntries(this.modules.map(({ file, text }) => [file, text])), rules);
    return found.flatMap((each) => {
      const use = this.useAt(each);
      // The exercise uses them, exported or not.
      const isWanted = wanted.some(
        ({ node, code }) => code === use.code && "id" in node && node.id?.start === use.offset,
      );
      return each.rule === "no-unused-vars" && isWanted
        ? []
        : { ...use, text: this.words.rules.lint(each.rule, each.text) };
    });
  }

  private useAt({ file, line, column }: Diagnostic): Use {
    const code = this.graph.definitions.codes.find(({ module }) => module.file === file) as Code;
    return { code, offset: (this.positions.get(code) as Positions).offsetOf(line, column) };
  }

  private startsOf(path: string): Definition[] {
    const { definitions } = this.graph;
    const found = definitions.find(path);
    const isSole = found.length === 0 && path === this.session.work.compiled.program.soleName;
    return isSole ? definitions.called("default", "export") : found;
  }

  private scopeOf(within: readonly string[], certainty: Certainty): (use: Use) => boolean {
    if (within.length === 0) return () => true;
    const reached = this.graph.reachedFrom(
      within.flatMap((path) => this.startsOf(path)),
      certainty,
    );
    const files = new Set([...reached].map(({ code }) => code));
    return (use) =>
      use.isEverywhere
        ? files.has(use.code)
        : reached.has(this.graph.definitions.at(use.offset, use.code) as Definition);
  }
}
