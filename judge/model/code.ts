/** What running code may do, besides computing and printing. */
export const EFFECTS = [
  /** Change a built-in, such as a prototype. */
  "builtIns",
  /** Leave work for the event loop. */
  "pending",
  /** Change the process, its files or Node's modules. */
  "node",
  /** Read the disk, the environment or the network, where no sandbox stops it. */
  "outside",
  /** Ask what time it is. */
  "clock",
] as const;
export type Effect = (typeof EFFECTS)[number];

/** The functions of `fs` that code may use and still count as only reading. */
export const READERS = ["readFileSync", "existsSync", "readdirSync"] as const;

/** Whether code that runs outside a sandbox may give another result tomorrow. */
export function mayVary(effects: readonly Effect[] = EFFECTS): boolean {
  return effects.includes("clock") || effects.includes("outside");
}

export const RECEIVER = -1;

/** Statements that a child can run; made by `toCode`. */
export interface Code {
  /** A function body, whose free names are those below, or globals. */
  body: string;
  awaits: boolean;
  /** Absent for code that strict mode would refuse. */
  strict?: true;
  /** Absent when it may have any. */
  effects?: Effect[];
  /** The names to take from the submission. */
  needs: string[];
  /** Those among them that are globals of Node too, in an exercise without a reference to tell which is meant. */
  orGlobal?: string[];
  /** Set when it uses a name that only the sandbox has, such as `document` or an export of the setup module. */
  usesSurroundings?: true;
  /** The case's variables that it sets, and the earlier ones that it reads. */
  declares: string[];
  reads: string[];
  /** Equal for steps that give results of one sort, such as calls of one function. */
  subject?: string;
  /** Set when it ends in a call of the submission's. Its receiver is watched as `RECEIVER`; `on` is how V8 names that in an error. */
  call?: { name: string; on?: string; watched: [position: number, index: number][] };
  /** The source of each argument that the body passes through `$watch(index, value)`. */
  watched: string[];
}
