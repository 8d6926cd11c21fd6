import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";
import { diffArrays } from "diff";
import { proseMarkup } from "../../report/html/escape.ts";
import type { Mark } from "../contract/api.ts";
import { element } from "./dom.ts";
import { areSame, type Files } from "./files.ts";
import { words } from "./page.ts";

/** A report's marks, with the code that they are about. */
export interface Marked {
  files: Files;
  marks: Mark[];
}

export interface PlacedMark extends Mark {
  /** Other code has changed since, so what it says may no longer hold. */
  isDated: boolean;
}

/** Past this many changed lines it is other code, and the search would make typing slow. */
const MAX_CHANGED_LINES = 60;

/** The marks of a file whose lines are still there, unchanged, at the place where they are now. */
export function placeMarks({ files, marks }: Marked, now: Files, file: string): PlacedMark[] {
  const own = marks.filter((mark) => mark.file === file);
  if (own.length === 0) return [];
  const linesOf = (text = ""): string[] => text.split(/\r\n?|\n/);
  const changes = diffArrays(linesOf(files[file]), linesOf(now[file]), { maxEditLength: MAX_CHANGED_LINES }) ?? [];
  const moved = new Map<number, number>();
  let [before, after] = [1, 1];
  for (const { added, removed, count } of changes) {
    if (!added && !removed) for (let line = 0; line < count; line++) moved.set(before + line, after + line);
    if (!added) before += count;
    if (!removed) after += count;
  }
  const isDated = !areSame(files, now);
  return own.flatMap((mark) => {
    const line = moved.get(mark.line);
    return line === undefined ? [] : [{ ...mark, line, isDated }];
  });
}

const styleOf = ({ type, isDated }: PlacedMark): string => (isDated ? "dated" : type);

class Note extends WidgetType {
  constructor(private readonly mark: PlacedMark) {
    super();
  }

  override eq({ mark }: Note): boolean {
    return mark.text === this.mark.text && styleOf(mark) === styleOf(this.mark);
  }

  toDOM(): HTMLElement {
    const { text, isDated } = this.mark;
    const note = element("div", { class: `mark ${styleOf(this.mark)}` });
    note.innerHTML = proseMarkup(text);
    if (isDated) note.prepend(`${words.exercise.beforeChanges} `);
    return note;
  }
}

function decorate(marks: PlacedMark[], text: Text): DecorationSet {
  const ranges = marks.flatMap((mark) => {
    const { from, to } = text.line(mark.line);
    return [
      Decoration.line({ class: `marked-line ${styleOf(mark)}` }).range(from),
      Decoration.widget({ widget: new Note(mark), block: true, side: 1 }).range(to),
    ];
  });
  return Decoration.set(ranges, true);
}

export const setMarks = StateEffect.define<PlacedMark[]>();

export const markField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const wanted = effects.find((effect) => effect.is(setMarks));
    return wanted ? decorate(wanted.value, newDoc) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
