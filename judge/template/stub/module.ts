import type { Comment, Node } from "oxc-parser";
import { requireDependency } from "../../base/installation.ts";
import { CODE_EXTENSIONS, type Sources } from "../../base/sources.ts";
import { declarationsIn } from "./declarations.ts";

export interface Module {
  source: string;
  comments: Comment[];
}

export interface Declaration {
  node: Node;
  module: Module;
  /** Where its statement starts, `export` included. */
  start: number;
}

/** What a reference declares at the top level of its modules, in order. */
export interface Declared {
  byName: Map<string, Declaration[]>;
  exported: Set<string>;
}

export function readDeclared(reference: Sources | undefined): Declared {
  const declared: Declared = { byName: new Map(), exported: new Set() };
  if (!reference) return declared;
  const { parseSync } = requireDependency("oxc-parser") as typeof import("oxc-parser");
  const others = Object.keys(reference.files).filter(
    (path) => path !== reference.entry && CODE_EXTENSIONS.some((end) => path.endsWith(end)),
  );
  // The entry comes last, so that its names win.
  for (const path of [...others.reverse(), reference.entry]) {
    const source = reference.files[path] ?? "";
    const { program, comments } = parseSync(path, source, { lang: "ts", preserveParens: false });
    const own = new Map<string, Declaration[]>();
    const found = program.body.flatMap((statement) =>
      declarationsIn(statement).map((each) => ({ ...each, statement })),
    );
    for (const { name, node, statement } of found) {
      if (typeof node === "string") continue;
      own.set(name, [...(own.get(name) ?? []), { node, module: { source, comments }, start: statement.start }]);
    }
    for (const [name, declarations] of own) declared.byName.set(name, declarations);
    for (const { name, node, exported } of found) {
      const original = typeof node === "string" ? declared.byName.get(node) : undefined;
      if (original) declared.byName.set(name, original);
      if (exported && (path === reference.entry || /^export \*/m.test(reference.files[reference.entry] ?? "")))
        declared.exported.add(name);
    }
  }
  return declared;
}
