/** A line as a reader sees it, without markup. */
export interface Line {
  text: string;
  /** In the statement's file, from 1. */
  number: number;
  /** The lines of one code block share this object. */
  block?: { language: string };
  /** Footnote marks that were left out of the text. */
  footnotes?: string[];
}

export interface Statement {
  lines: Line[];
  title?: string;
  /** The whole statement, as Markdown. */
  description: string;
}
