/** Statements that a child can run; made by `toCode`. */
export interface Code {
  /** A function body, whose free names are those below. */
  body: string;
  awaits: boolean;
  /** The names to take from the submission. */
  needs: string[];
  /** The case's variables that it sets, and the earlier ones that it reads. */
  declares: string[];
  reads: string[];
  /** The source of each argument that the body passes through `$watch(index, value)`. */
  watched: string[];
}
