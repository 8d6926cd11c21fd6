export interface Edit {
  start: number;
  end: number;
  text: string;
}

export const insertAt = (position: number, text: string): Edit => ({ start: position, end: position, text });

/** Applies edits that do not overlap. Insertions at one position keep their order. */
export function applyEdits(source: string, edits: readonly Edit[]): string {
  let result = "";
  let position = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(position, start) + text;
    position = end;
  }
  return result + source.slice(position);
}
