import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { byId } from "./dom.ts";
import { markField } from "./marks.ts";
import { words } from "./page.ts";

/** The classes of the report's listings. */
const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, class: "k" },
  { tag: [tags.string, tags.regexp], class: "s" },
  { tag: [tags.number, tags.bool, tags.null, tags.typeName], class: "n" },
  { tag: tags.comment, class: "c" },
]);

/** After Escape, Tab moves the focus until another key is pressed. */
function releaseTab(view: EditorView): boolean {
  view.setTabFocusMode(60_000);
  return false;
}

export function editorSetup(file: string, isReadOnly: boolean): Extension {
  const editing = [history(), indentOnInput(), keymap.of([{ key: "Escape", run: releaseTab }, indentWithTab])];
  return [
    isReadOnly ? EditorState.readOnly.of(true) : editing,
    keymap.of([...defaultKeymap, ...historyKeymap]),
    javascript({ typescript: /\.[cm]?ts$/i.test(file) }),
    syntaxHighlighting(COLOURS),
    lineNumbers(),
    bracketMatching(),
    highlightSpecialChars(),
    markField,
    EditorView.lineWrapping,
    EditorView.cspNonce.of(byId("page-styles").nonce ?? ""),
    EditorView.contentAttributes.of({ "aria-label": words.exercise.editorOf(file), "aria-describedby": "keys" }),
    // A dropped file is an upload, and not text to insert.
    EditorView.domEventHandlers({ drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0 }),
  ];
}
