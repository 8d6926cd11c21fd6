import { InputError } from "../base/problem.ts";
import { Compiler } from "../compile/compiler.ts";
import { Sandboxes, type IsolationChoice } from "./sandboxes.ts";

/** The processes that grading needs. They know no exercise, so they can start while one is being read. */
export class Toolchain {
  readonly compiler = new Compiler();
  readonly sandboxes: Sandboxes;

  /** With the sandboxes of another, it only has a compiler of its own. */
  constructor(isolation: IsolationChoice | Sandboxes = "auto") {
    // The versions that can `require` an ES module are exactly those that have all else that a child needs.
    if (!Reflect.get(process.features, "require_module"))
      throw new InputError({
        message: `Assay needs Node 20.19, 22.12 or a later version, and this is Node ${process.versions.node}`,
      });
    this.sandboxes = isolation instanceof Sandboxes ? isolation : new Sandboxes(isolation);
  }

  close(): void {
    this.compiler.close();
    this.sandboxes.close();
  }
}
