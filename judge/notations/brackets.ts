export type Notation = "typescript" | "python";

/** A slash starts a regular expression where no value has just ended. */
const REGEXP = String.raw`/(?<=(?:^|[(,=:[!&|?{;>]|\breturn) {0,9}/)(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/`;

const TOKENS = {
  typescript: new RegExp(String.raw`//.*|/\*|${REGEXP}|["'()[\]{}\x60]`, "gs"),
  python: /#.*|"""|'''|["'()[\]{}]/gs,
};

/** What matters inside each kind of text: an escape, or its end. */
const INSIDE: Record<string, RegExp> = {
  '"': /\\.|"/gs,
  "'": /\\.|'/gs,
  '"""': /\\.|"""/gs,
  "'''": /\\.|'''/gs,
  "`": /\\.|`|\$\{/gs,
  "/*": /\*\//g,
};

/** Follows code line by line, to tell whether the next line still belongs to it. */
export class Brackets {
  private readonly open: string[] = [];
  private escapedEnd = false;

  constructor(private readonly notation: Notation) {}

  get isOpen(): boolean {
    return this.open.length > 0 || this.escapedEnd;
  }

  /** Whether the next line starts inside a string or a comment. */
  get inText(): boolean {
    return (this.open.at(-1) ?? "") in INSIDE;
  }

  read(line: string): void {
    let inComment = false;
    for (let position = 0; ;) {
      const inside = INSIDE[this.open.at(-1) ?? ""];
      const pattern = inside ?? TOKENS[this.notation];
      pattern.lastIndex = position;
      const token = pattern.exec(line)?.[0];
      if (token === undefined) break;
      position = pattern.lastIndex;
      inComment = /^(#|\/\/)/.test(token);
      if (token === "${" || (!inside && ("([{".includes(token) || token in INSIDE))) this.open.push(token);
      else if (inside ? !token.startsWith("\\") : ")]}".includes(token)) this.open.pop();
    }
    this.escapedEnd = line.endsWith("\\") && !inComment;
    // A string that is not closed on its line is a mistake, and must not swallow the lines below.
    if (!this.escapedEnd && /^["']$/.test(this.open.at(-1) ?? "")) this.open.length = 0;
  }
}
