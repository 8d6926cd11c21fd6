import type { Node } from "@oxc-project/types";
import { spellings } from "../../base/names.ts";
import type { ParsedModule } from "../module.ts";
import { nodesIn, typedTree } from "../typed.ts";
import type { Mutant } from "./mutants.ts";

interface Declared {
  start: number;
  end: number;
  mentions: string[];
}

/**
 * Which of the entry's function declarations some calls may run, going by the names that they mention. All other code
 * is taken to run always. Calls that cannot reach a mutant's change need not be tried on it.
 */
export class Reach {
  private readonly functions = new Map<string, Declared>();
  private readonly always: string[] = [];
  private readonly reached = new Map<string, Set<string>>();

  constructor(
    modules: readonly ParsedModule[],
    private readonly entry: string,
  ) {
    for (const module of modules) {
      for (const statement of typedTree(module).body) {
        const node: Node | null | undefined =
          statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
        const mentions = nodesIn(statement, true).flatMap((part) => (part.type === "Identifier" ? [part.name] : []));
        if (
          module.file === entry &&
          node?.type === "FunctionDeclaration" &&
          node.id &&
          !this.functions.has(node.id.name)
        )
          this.functions.set(node.id.name, { start: node.start, end: node.end, mentions });
        else this.always.push(...new Set(mentions));
      }
    }
  }

  /** `names` are those that the calls take from the program. */
  mayRun(names: readonly string[], { file, offset }: Mutant): boolean {
    const owner = [...this.functions].find(([, { start, end }]) => start <= offset && offset < end)?.[0];
    return file !== this.entry || owner === undefined || this.from(names).has(owner);
  }

  /** The names that loading and then using these names can lead to. */
  from(names: readonly string[]): Set<string> {
    const key = [...new Set(names)].join();
    let reached = this.reached.get(key);
    if (!reached) {
      reached = new Set([...this.always, ...names.flatMap(spellings)]);
      for (const name of reached) for (const next of this.functions.get(name)?.mentions ?? []) reached.add(next);
      this.reached.set(key, reached);
    }
    return reached;
  }
}
