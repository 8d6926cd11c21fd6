import { button, byId, element } from "./dom.ts";
import { Draft } from "./draft.ts";
import { Editor } from "./editor.ts";
import { areSame, without, type Files } from "./files.ts";
import type { Marked } from "./marks.ts";
import { page, words } from "./page.ts";
import { readUpload, withUpload } from "./upload.ts";

type Action = [label: string, act: () => void];

/** The editor with its tools. It shows the draft, or an earlier submission that cannot be changed. */
export class Bench {
  isViewing = false;
  private readonly draft: Draft = new Draft(() => this.isViewing || this.showDraft(words.draft.fromOtherTab));
  private readonly editor: Editor = new Editor({
    onEdit: (files) => this.edit(files),
    onRemove: (file) => {
      this.replace(
        without(this.draft.files, (name) => name === file),
        words.draft.removed(file),
      );
      this.editor.focus();
    },
  });

  constructor() {
    this.showDraft();
    byId("reset").addEventListener("click", () => this.replace(page.starter, words.draft.wasReset));
    byId("restore").addEventListener("click", () => this.restore());
    this.acceptUploads();
    window.addEventListener("beforeunload", (event) => this.draft.isKept || event.preventDefault());
  }

  get files(): Files {
    return this.draft.files;
  }

  /** The marks of a submission, on the draft. */
  mark(marked: Marked | undefined): void {
    this.editor.mark(marked);
    this.editor.revealMark();
  }

  view(marked: Marked, time: string): void {
    if (areSame(marked.files, this.files)) this.showDraft();
    else {
      this.setViewing(true);
      this.editor.show(marked.files, { isReadOnly: true });
      const back = (): void => {
        this.editor.mark(undefined);
        this.showDraft();
      };
      const adopt = (): void => {
        this.replace(marked.files, words.draft.replaced);
        this.mark(marked);
      };
      this.say(words.exercise.viewing(time), [words.exercise.backToDraft, back], [words.exercise.continueFrom, adopt]);
    }
    this.mark(marked);
  }

  /** Above the editor. Without a message, that space is cleared. */
  say(message?: string, ...actions: Action[]): void {
    const sentences = [message, !this.draft.isKept && words.draft.notKept].filter(Boolean);
    const buttons = actions.map(([label, act]) => {
      const actAndFocus = (): void => {
        act();
        this.editor.focus();
      };
      return button({}, actAndFocus, label);
    });
    byId("banner").replaceChildren(
      ...(sentences.length > 0 ? [element("span", {}, sentences.join(" ")), element("div", {}, ...buttons)] : []),
    );
  }

  private edit(files: Files): void {
    const { isKept } = this.draft;
    this.draft.edit(files);
    if (isKept !== this.draft.isKept) this.say();
  }

  private setViewing(isViewing: boolean): void {
    this.isViewing = byId("tools").hidden = byId("submit").hidden = byId("keys").hidden = isViewing;
  }

  private showDraft(message?: string, ...actions: Action[]): void {
    this.setViewing(false);
    this.editor.show(this.files);
    byId("restore").hidden = !this.draft.hasEarlier;
    this.say(message, ...actions);
  }

  private replace(files: Files, message: string, ...actions: Action[]): void {
    const before = this.files;
    this.draft.replace(files);
    this.editor.mark(undefined);
    const undo: Action = [words.exercise.undo, () => this.replace(before, words.draft.restored)];
    const canUndo = !areSame(before, files) && message !== words.draft.restored;
    this.showDraft(message, ...actions, ...(canUndo ? [undo] : []));
  }

  private restore(): void {
    this.draft.restore();
    this.editor.mark(undefined);
    this.showDraft(words.draft.restored);
    this.editor.focus();
  }

  private async upload(chosen: File[]): Promise<void> {
    if (chosen.length === 0) return;
    const upload = await readUpload(chosen);
    if (typeof upload === "string") return this.showDraft(upload);
    const before = this.files;
    const files = withUpload(before, upload);
    const uploaded = words.draft.uploaded(Object.keys(upload).join(", "));
    const dropped = Object.keys(before).filter((name) => !Object.hasOwn(files, name));
    const keepAll: Action = [words.exercise.keepAll, () => this.replace({ ...before, ...this.files }, uploaded)];
    if (dropped.length === 0) this.replace(files, uploaded);
    else this.replace(files, `${uploaded} ${words.draft.inPlaceOf(dropped.join(", "))}`, keepAll);
    this.editor.show(files, { file: Object.keys(files).find((name) => Object.hasOwn(upload, name)) });
  }

  private acceptUploads(): void {
    const input = byId("chosen") as HTMLInputElement;
    byId("upload").addEventListener("click", () => input.click());
    // Emptied, so that choosing the same file again is a change too.
    input.addEventListener("change", () => void this.upload([...(input.files ?? [])]).then(() => (input.value = "")));
    for (const type of ["dragover", "drop"] as const)
      window.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (type === "drop") void this.upload([...event.dataTransfer.files]);
      });
  }
}
