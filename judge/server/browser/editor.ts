import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { button, byId, redraw } from "./dom.ts";
import { editorSetup } from "./editor-setup.ts";
import type { Files } from "./files.ts";
import { placeMarks, setMarks, type Marked, type PlacedMark } from "./marks.ts";
import { words } from "./page.ts";

interface Listeners {
  onEdit(files: Files): void;
  onRemove(file: string): void;
}

/** Some files, one of them in CodeMirror, with a row of tabs to choose it. */
export class Editor {
  private files: Files = {};
  private file = "";
  private isReadOnly = false;
  private marked: Marked | undefined;
  /** Of the draft's files, each with its own cursor and steps to undo. */
  private readonly states = new Map<string, EditorState>();
  private readonly view: EditorView;

  constructor(private readonly listeners: Listeners) {
    this.view = new EditorView({
      parent: byId("editor"),
      state: EditorState.create({ extensions: editorSetup("", true) }),
      dispatchTransactions: (transactions, view) => {
        view.update(transactions);
        if (!transactions.some(({ docChanged }) => docChanged)) return;
        this.files = { ...this.files, [this.file]: view.state.doc.toString() };
        listeners.onEdit(this.files);
        this.drawMarks();
      },
    });
  }

  show(files: Files, { isReadOnly = false, file = this.file } = {}): void {
    if (!this.isReadOnly) this.states.set(this.file, this.view.state);
    this.files = files;
    this.isReadOnly = isReadOnly;
    this.file = Object.hasOwn(files, file) ? file : (Object.keys(files)[0] ?? "");
    const doc = files[this.file] ?? "";
    const kept = isReadOnly ? undefined : this.states.get(this.file);
    const extensions = editorSetup(this.file, isReadOnly);
    this.view.setState(kept?.doc.toString() === doc ? kept : EditorState.create({ doc, extensions }));
    this.drawMarks();
  }

  mark(marked: Marked | undefined): void {
    this.marked = marked;
    this.drawMarks();
  }

  /** Brings the most telling mark into view, unless the student has gone on typing. */
  revealMark(): void {
    const placed = this.placed().filter(({ isDated }) => !isDated);
    const mark = placed.find(({ isCause }) => isCause) ?? placed.find(({ type }) => type === "error");
    if (!mark) return;
    if (mark.file !== this.file) this.open(mark.file);
    const { view } = this;
    // The editor's own scrollIntoView would move the whole page too.
    view.requestMeasure({
      read: () => view.lineBlockAt(view.state.doc.line(Math.min(mark.line, view.state.doc.lines)).from),
      write: ({ top, bottom }, { scrollDOM: box }) => {
        if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight)
          box.scrollTop = top - box.clientHeight / 3;
      },
    });
  }

  focus(): void {
    this.view.focus();
  }

  private open(file: string): void {
    this.show(this.files, { isReadOnly: this.isReadOnly, file });
  }

  private placed(): PlacedMark[] {
    const { marked, files } = this;
    return marked ? Object.keys(files).flatMap((file) => placeMarks(marked, files, file)) : [];
  }

  private drawMarks(): void {
    const placed = this.placed();
    this.view.dispatch({ effects: setMarks.of(placed.filter(({ file }) => file === this.file)) });
    const names = Object.keys(this.files);
    const tabs = names.flatMap((name) => {
      const isOpen = name === this.file;
      const style = placed.some(({ file, isDated }) => file === name && !isDated) && !isOpen ? "tab marked" : "tab";
      const tab = button({ class: style, "aria-pressed": `${isOpen}`, "data-key": name }, () => this.open(name), name);
      if (!isOpen || this.isReadOnly || names.length === 1) return [tab];
      const label = words.exercise.remove(name);
      return [
        tab,
        button({ class: "quiet", "aria-label": label, title: label }, () => this.listeners.onRemove(name), "×"),
      ];
    });
    redraw(byId("files"), ...tabs);
  }
}
