import type { Node } from "@oxc-project/types";
import type { Sources } from "../../base/sources.ts";
import { compileIn } from "../../items/answering/exercise-code.ts";
import { memberName } from "../../source/classes/members.ts";
import { applyEdits, insertAt } from "../../source/edits.ts";
import { codeIn, type Mutant } from "../../source/mutants/mutants.ts";
import { isCallable, keyName, type Callable } from "../../source/typed.ts";
import { isExerciseFault } from "../verify/findings.ts";
import type { Lab } from "./search/suggestion.ts";
import { reaches, withSubject } from "./trial.ts";

/** A step that comes to this fails, even if the reference catches all that is thrown. */
const TRIPWIRE = "globalThis.process.exit(97)";

/** Finds the functions of the reference that no item calls, by running the items with a tripwire in each. */
export class CallFinder {
  private readonly known = new Map<Callable, Promise<boolean>>();

  constructor(private readonly lab: Lab) {}

  /** The name of the outermost function around the change that is never called. */
  async uncalledAround(mutant: Mutant): Promise<string | undefined> {
    const module = this.lab.modules.find(({ file }) => file === mutant.file);
    for (const [node, parent] of module ? codeIn(module) : []) {
      if (!isCallable(node) || mutant.offset < node.start || mutant.offset >= node.end) continue;
      if (!this.known.has(node)) this.known.set(node, this.isCalled(node, mutant));
      if (!(await this.known.get(node))) return nameOf(node, parent);
    }
    return undefined;
  }

  private async isCalled({ body }: Callable, mutant: Mutant): Promise<boolean> {
    const { bench, probes, reach } = this.lab;
    const { entry, files } = bench.plan.reference as Sources;
    if (!body) return true;
    const edits =
      body.type === "BlockStatement"
        ? [insertAt(body.start + 1, `${TRIPWIRE};`)]
        : [insertAt(body.start, `(${TRIPWIRE}, `), insertAt(body.end, ")")];
    const wired = { ...files, [mutant.file]: applyEdits(files[mutant.file] ?? "", edits) };
    const compiled = await compileIn(
      bench.plan,
      { entries: [entry], files: wired, conventions: bench.plan.conventions },
      bench.toolchain.compiler,
    );
    if ("kind" in compiled) return true;
    const own = probes.filter(({ job }) => reaches(reach, job, mutant)).map(({ asGraded }) => asGraded);
    return withSubject(bench, compiled.program, (subject) =>
      subject.firstFailure(own).then(Boolean, (error: unknown) => isExerciseFault(error) || Promise.reject(error)),
    );
  }
}

function nameOf(node: Callable, parent: Node | undefined): string {
  const holder =
    parent?.type === "VariableDeclarator"
      ? keyName(parent.id)
      : parent && "key" in parent
        ? memberName(parent.key)
        : undefined;
  return node.id?.name ?? holder ?? "a function without a name";
}
