const NAMES = "Object Array String Number Boolean Function Symbol BigInt Map Set Promise RegExp Date Error Math JSON";
export const BUILT_INS: string[] = [...NAMES.split(" "), "Reflect"];

const SIGNS = {
  /** Constructing one, calling one of its functions or mapping with it cannot change it. Any other mention might. */
  builtIns: new RegExp(
    String.raw`[pP]rototype|__proto__|constructor(?!\()|\b(global|globalThis|eval|Function)\b|(?<!new |\.map\(|\.filter\()\b(${BUILT_INS.join("|")})\b(?!(\.\w+)?\()`,
  ),
  process: /process/,
  /** Work that goes on after loading. */
  later: /setTimeout|setInterval|setImmediate|timers|stdin/,
  /** Anything that could leave work for the event loop. An import can, unless its name says that it blocks. */
  pending:
    /async|await|Promise|process|set[TI]|Microtask|fetch|Abort|Channel|crypto|Blob|Stream|Response|Atomics|WebAssembly|global|require\b(?!,)|\$assay(\(|\.get\(\d+, "(?!\w+Sync"))/i,
  promises: /promises/,
  questions: /\bquestion\b/,
  modules: /require\b(?!,)|\$assay\(|\$assay\.get\(\d+, "(default|\*)"|getBuiltinModule/,
  files:
    /write|append|open|\brm|(?<!\$assay\.)link(Sync)?\b|mkd|rename|copy|\bcp|truncate|chmod|chown|utimes|chdir|flag|sqlite/i,
};

export type Shared = keyof typeof SIGNS;

/**
 * What the code seen so far could change or use. Checking all shared state after every case would take longer than
 * most cases do. Code that spells a name in pieces gets past this, and only keeps state between its own cases.
 */
export class Reach {
  private readonly reached = new Set<Shared>();
  private latest = "";

  note(source: string): void {
    if (source === this.latest) return;
    this.latest = source;
    const runsText = /\b(eval|Function)\(/.test(source);
    for (const [shared, sign] of Object.entries(SIGNS))
      if (runsText || sign.test(source)) this.reached.add(shared as Shared);
  }

  includes(shared: Shared): boolean {
    // Code that holds a whole module can call any of its functions.
    return this.reached.has(shared) || (shared === "files" && this.reached.has("modules"));
  }
}
