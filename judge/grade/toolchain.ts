import { Compiler } from "../compile/compiler.ts";
import { Sandboxes, type IsolationChoice } from "../run/sandboxes.ts";

/** The processes that grading needs. They know no exercise, so they can start while one is being read. */
export class Toolchain {
  readonly compiler = new Compiler();
  readonly sandboxes: Sandboxes;

  constructor(isolation: IsolationChoice = "auto") {
    this.sandboxes = new Sandboxes(isolation);
  }

  close(): void {
    this.compiler.close();
    this.sandboxes.close();
  }
}
