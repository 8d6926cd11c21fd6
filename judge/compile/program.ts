/** Compiled modules, as the loader runs them. Plain JSON. */
export interface Program {
  /** What is loaded first. A folder can have several modules that nothing imports. */
  entries: string[];
  modules: Record<string, Module>;
}

export interface Module {
  kind: "script" | "esm";
  /** A function expression. Its first line is the wrapper, so the module's own lines keep their columns. */
  code: string;
  /** Whether it awaits at its top level. */
  awaits: boolean;
  /** The specifiers of its import and re-export statements, in order. */
  requests: string[];
}

/** Lines and columns count from 1. */
export interface Position {
  line: number;
  column: number;
}

export interface Diagnostic extends Position {
  file: string;
  text: string;
}

/** Why a submission cannot be run. */
export type CompileFailure =
  | { kind: "syntax" | "types" | "module syntax"; diagnostics: Diagnostic[] }
  | { kind: "import"; specifier: string; diagnostics: Diagnostic[] }
  | { kind: "too large" | "too complex" | "no code" };
