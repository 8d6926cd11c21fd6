import type { Node } from "oxc-parser";
import { spellings } from "../../base/names.ts";
import { nodesIn } from "../../source/types/functions.ts";
import type { Job } from "../../run/protocol.ts";
import type { Mutant, ParsedModule } from "../../source/mutants/mutants.ts";

interface Declared {
  start: number;
  end: number;
  mentions: string[];
}

/**
 * Which of the entry's function declarations a job may run, going by the names that they mention. All other code
 * is taken to run always. A job that cannot reach a mutant's change need not be tried on it.
 */
export class Reach {
  private readonly functions = new Map<string, Declared>();
  private readonly always: string[] = [];
  private readonly reached = new Map<string, Set<string>>();

  constructor(
    modules: readonly ParsedModule[],
    private readonly entry: string,
  ) {
    for (const { file, program } of modules) {
      for (const statement of program.body) {
        const node: Node | null = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
        const mentions = nodesIn(statement, true).flatMap((part) => (part.type === "Identifier" ? [part.name] : []));
        if (file === entry && node?.type === "FunctionDeclaration" && node.id && !this.functions.has(node.id.name))
          this.functions.set(node.id.name, { start: node.start, end: node.end, mentions });
        else this.always.push(...new Set(mentions));
      }
    }
  }

  mayRun({ calls, before, after }: Job, { file, offset }: Mutant): boolean {
    const owner = [...this.functions].find(([, { start, end }]) => start <= offset && offset < end)?.[0];
    if (file !== this.entry || owner === undefined || before || after) return true;
    return this.from(calls.flatMap(({ code }) => code?.needs ?? [])).has(owner);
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
