import { page } from "./page.ts";

/** One value of this user and this exercise in the browser's storage, which may be full or switched off. */
export class Shelf {
  readonly key: string;

  constructor(
    private readonly storage: "localStorage" | "sessionStorage",
    name: string,
  ) {
    this.key = `assay:${name}:${page.user}:${page.exercise}`;
  }

  read(): unknown {
    try {
      return JSON.parse(window[this.storage].getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  /** Null empties it. Gives whether it worked. */
  write(value: unknown): boolean {
    try {
      if (value === null) window[this.storage].removeItem(this.key);
      else window[this.storage].setItem(this.key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}
