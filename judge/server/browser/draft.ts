import { areSame, isFiles, type Files } from "./files.ts";
import { page } from "./page.ts";
import { Shelf } from "./shelf.ts";

const MAX_EARLIER = 5;

/** What the student is writing, and the drafts that it replaced. */
export class Draft {
  files: Files = page.starter;
  /** False while the browser refuses to store it. */
  isKept = true;
  /** The latest first. */
  private earlier: Files[] = [];
  private readonly shelf = new Shelf("localStorage", "draft");
  private readonly earlierShelf = new Shelf("localStorage", "earlier");

  constructor(onChangeElsewhere: () => void) {
    this.load();
    window.addEventListener("storage", ({ key }) => {
      if (key !== this.shelf.key || !this.isKept) return;
      this.load();
      onChangeElsewhere();
    });
  }

  get hasEarlier(): boolean {
    return this.earlier.length > 0;
  }

  edit(files: Files): void {
    this.files = files;
    // An untouched stub is not stored, so that a newer one takes its place.
    const save = (): boolean => this.shelf.write(areSame(files, page.starter) ? null : files);
    this.isKept = save() || (this.earlierShelf.write(null) && save());
  }

  replace(files: Files): void {
    this.setAside([this.files, ...this.earlier], files);
  }

  /** The present one goes to the back, so going on comes round to it again. */
  restore(): void {
    const [latest, ...older] = this.earlier;
    if (latest) this.setAside([...older, this.files], latest);
  }

  private setAside(drafts: Files[], next: Files): void {
    const known = [page.starter, next];
    this.earlier = drafts
      .filter((draft, index) => ![...known, ...drafts.slice(0, index)].some((other) => areSame(draft, other)))
      .slice(0, MAX_EARLIER);
    this.earlierShelf.write(this.hasEarlier ? this.earlier : null);
    this.edit(next);
  }

  private load(): void {
    const [files, earlier] = [this.shelf.read(), this.earlierShelf.read()];
    this.files = isFiles(files) ? files : page.starter;
    this.earlier = Array.isArray(earlier) ? earlier.filter(isFiles) : [];
  }
}
