import type { Value } from "../../values/value.ts";
import type { Job } from "../protocol.ts";
import type { FakeClock, stopTime } from "../realm/clock.ts";
import type { openPage, Page } from "../realm/dom.ts";
import { loadBesideSubmission, requireBuiltin } from "./host.ts";

/** The document and the fake clock of a job that asks for them. Their code is loaded by the first such job. */
export class Stage {
  private clocks: { stopTime: typeof stopTime } | undefined;
  private pages: { openPage: typeof openPage } | undefined;
  private clock: FakeClock | undefined;
  private page: Page | undefined;

  constructor(private readonly builtin: (name: string) => unknown) {}

  set({ clock, html }: Job): void {
    if (html !== undefined)
      this.page = (this.pages ??= loadBesideSubmission("dom.cjs", requireBuiltin) as {
        openPage: typeof openPage;
      }).openPage(html);
    if (clock)
      this.clock = (this.clocks ??= loadBesideSubmission("clock.cjs", this.builtin) as {
        stopTime: typeof stopTime;
      }).stopTime();
  }

  /** For steps. */
  get names(): object {
    return this.clock ? { clock: { tick: this.clock.tick } } : {};
  }

  /** For `encode`. */
  get standIn(): ((object: object) => Value | undefined) | undefined {
    return this.page?.valueOf;
  }

  announce(): void {
    this.page?.announce();
  }

  clear(): void {
    this.clock?.remove();
    this.page?.remove();
    this.clock = this.page = undefined;
  }
}
