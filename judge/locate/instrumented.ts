import type { AnyNode } from "acorn";
import { Positions } from "../base/positions.ts";
import type { Compiled } from "../compile/compile.ts";
import type { Module, Program } from "../compile/program.ts";
import type { Annotation } from "../model/result.ts";
import { applyEdits, insertAt, type Edit } from "../source/edits.ts";
import { parseModule } from "../source/module.ts";
import { Outline } from "../source/outline.ts";
import { sitesIn, variablesAt, type Site } from "../source/repairs/sites.ts";

export type Place = Pick<Annotation, "file" | "line" | "column">;
/** Edits to the compiled code of modules, by path. */
export type Patch = Record<string, Edit[]>;

export interface Numbered extends Site {
  id: number;
  file: string;
}

interface Probed {
  site: Numbered;
  insertion: Edit;
  /** Where the arguments of its call end, in the instrumented code. */
  argumentsEnd: number;
}

/** Past this, compiling each edit would take too long for a search to get anywhere. */
const MAX_LENGTH = 100_000;

/** A compiled program that reports the sites that it passes, and the way back from those to its author's text. */
export class Instrumented {
  readonly program: Program;
  readonly sites: Numbered[] = [];
  readonly outlines = new Map<string, Outline>();
  private readonly probed = new Map<string, Probed[]>();
  private readonly positions = new Map<string, Positions>();
  private readonly anchors = new Map<AnyNode, Numbered>();
  private readonly variables = new Map<Numbered, string[]>();

  /** Only `files` are followed and edited. Undefined if those are too long, or none. */
  static of(compiled: Compiled, files: readonly string[]): Instrumented | undefined {
    const modules = Object.entries(compiled.program.modules).filter(
      ([file]) => files.includes(file) && !/\.json$/i.test(file),
    );
    const length = modules.reduce((sum, [, { code }]) => sum + code.length, 0);
    return length > 0 && length <= MAX_LENGTH ? new Instrumented(compiled, modules) : undefined;
  }

  private constructor(
    private readonly compiled: Compiled,
    modules: [string, Module][],
  ) {
    const own = modules.map(([file, module]) => [file, { ...module, code: this.instrument(file, module) }] as const);
    this.program = { ...compiled.program, modules: { ...compiled.program.modules, ...Object.fromEntries(own) } };
  }

  placeOf(file: string, offset: number): Place {
    const { line, column } = (this.positions.get(file) as Positions).place(offset);
    return { file, ...this.compiled.sourceMaps.original(file, { line: line - 1, column }) };
  }

  /** The site whose passing runs this node. */
  siteOf(file: string, node: AnyNode): Numbered | undefined {
    for (const outer of this.outlines.get(file)?.around(node) ?? []) {
      const site = this.anchors.get(outer);
      if (site) return site;
    }
    return undefined;
  }

  variablesOf(site: Numbered): string[] {
    let names = this.variables.get(site);
    if (!names) this.variables.set(site, (names = variablesAt(this.outlines.get(site.file) as Outline, site)));
    return names;
  }

  /** The same edits for the instrumented code. The sites that are `read` also hand over their variables. */
  translate(patch: Patch, read?: ReadonlySet<number>): Patch {
    const entries = [...this.probed].map(([file, probed]): [string, Edit[]] => {
      const before = (offset: number, isStart: boolean): number =>
        probed.reduce(
          (sum, { insertion: { start, text } }) =>
            start < offset || (isStart && start === offset) ? sum + text.length : sum,
          offset,
        );
      const edits = (Object.hasOwn(patch, file) ? (patch[file] ?? []) : []).map(({ start, end, text }) => {
        return { start: before(start, true), end: before(end, start === end), text };
      });
      const readers = (read ? probed : [])
        .filter(
          ({ site, argumentsEnd: at }) => read?.has(site.id) && !edits.some(({ start, end }) => start < at && at < end),
        )
        .map(({ site, argumentsEnd }) =>
          insertAt(
            argumentsEnd,
            `,[${this.variablesOf(site)
              .map((name) => `()=>${name}`)
              .join()}]`,
          ),
        );
      return [file, [...edits, ...readers]];
    });
    return Object.fromEntries(entries.filter(([, edits]) => edits.length > 0));
  }

  private instrument(file: string, { kind, code }: Module): string {
    const { sourceMaps } = this.compiled;
    const positions = new Positions(file, code);
    const isOwn = ({ start }: AnyNode): boolean => {
      const line = positions.place(start).line - 1;
      return line > 0 && (!sourceMaps.has(file) || sourceMaps.hasOrigin(file, line));
    };
    const outline = new Outline(parseModule(kind === "module" ? "code.mjs" : "code.cjs", code), isOwn);
    let shift = 0;
    const probed = sitesIn(outline)
      .sort((a, b) => a.position - b.position)
      .map((found): Probed => {
        const site = { ...found, id: this.sites.length, file };
        const call = `$assay.hit(${site.id})`;
        const text = site.prefix(call);
        const argumentsEnd = site.position + shift + text.indexOf(call) + call.length - 1;
        shift += text.length;
        this.sites.push(site);
        for (const node of site.covers) this.anchors.set(node, site);
        return { site, insertion: insertAt(site.position, text), argumentsEnd };
      });
    this.outlines.set(file, outline);
    this.positions.set(file, positions);
    this.probed.set(file, probed);
    return applyEdits(
      code,
      probed.map(({ insertion }) => insertion),
    );
  }
}
