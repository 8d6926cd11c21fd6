import type { SubmissionState, SubmittedFiles } from "../contract/api.ts";
import { timeLabel } from "../contract/labels.ts";
import type { Bench } from "./bench.ts";
import { byId } from "./dom.ts";
import { areSame, isFiles, type Files } from "./files.ts";
import { page, showPane, words } from "./page.ts";
import { insist, Refused, request } from "./requests.ts";
import { announce, announceVerdict, drawHistory, drawProgress, drawReport } from "./results.ts";
import { Shelf } from "./shelf.ts";

/** Sent, but not confirmed. Under the same key it can be sent again without counting twice. */
interface Unconfirmed {
  key: string;
  files: Files;
}

/** Hands in the draft, follows it to its verdict, and opens earlier submissions. */
export class Submissions {
  /** The latest first. */
  private all = page.earlier;
  private shown: number | undefined;
  private isBusy = false;
  private unconfirmed: Unconfirmed | undefined;
  private readonly outbox = new Shelf("sessionStorage", "outbox");

  constructor(private readonly bench: Bench) {}

  /** Takes up what was going on before the page was loaded. */
  async resume(): Promise<void> {
    drawProgress(page.progress);
    this.drawHistory();
    const left = this.outbox.read() as Partial<Unconfirmed> | null;
    const [latest] = this.all;
    if (typeof left?.key === "string" && isFiles(left.files)) {
      const { key, files } = left;
      return this.occupy(() => this.send({ key, files }));
    }
    if (latest?.state === "waiting") return this.occupy(() => this.follow(latest));
    if (!latest) return;
    this.show(latest, { withTime: true });
    // The page came without its marks. They are an extra, so a failure to get them is not told.
    const [state, files] = await Promise.all([this.stateOf(latest), this.filesOf(latest)]).catch(() => []);
    if (state && files && this.shown === latest.id && areSame(files, this.bench.files))
      this.bench.mark({ files, marks: state.marks });
  }

  async submit(): Promise<void> {
    if (this.isBusy || this.bench.isViewing) return;
    const { files } = this.bench;
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const handIn = this.unconfirmed && areSame(this.unconfirmed.files, files) ? this.unconfirmed : { key, files };
    this.bench.say();
    await this.occupy(() => this.send(handIn));
  }

  private async occupy(work: () => Promise<void>): Promise<void> {
    // Not `disabled`, which would take the focus from the button.
    const setBusy = (isBusy: boolean): void => void (byId("submit").ariaDisabled = `${(this.isBusy = isBusy)}`);
    setBusy(true);
    await work()
      .catch(tellRefusal)
      .finally(() => setBusy(false));
  }

  private async send(handIn: Unconfirmed): Promise<void> {
    announce(words.handIn.sending, "muted");
    this.outbox.write((this.unconfirmed = handIn));
    const received = await insist(
      () => request<SubmissionState>("", { ...handIn, exercise: page.exercise, language: page.language }),
      () => announce(words.handIn.resending, "warn"),
    ).finally(() => this.outbox.write(null));
    this.unconfirmed = undefined;
    await this.follow(received, handIn.files);
  }

  private async follow(received: SubmissionState, sent?: Files): Promise<void> {
    let submission = received;
    if (!this.bench.isViewing) this.bench.mark(undefined);
    this.record(submission);
    this.show(submission);
    const ask = (): Promise<SubmissionState | undefined> =>
      request<SubmissionState>(`/${received.id}?wait=true`).catch((error: unknown) => {
        if (error instanceof Refused && error.isPassing) return undefined;
        throw error;
      });
    while (submission.state === "waiting") {
      submission = await insist(ask, () => announce(words.handIn.reconnecting, "warn"));
      this.record(submission);
      // Somebody who has opened another one is not taken away from it.
      if (this.shown === submission.id) this.show(submission);
      else announceVerdict(submission, { withTime: true });
    }
    const files = sent ?? (await this.filesOf(submission));
    if (this.shown !== submission.id) return;
    showPane("report");
    if (files) this.bench.mark({ files, marks: submission.marks });
  }

  private async open(listed: SubmissionState): Promise<void> {
    const [submission, files] = await Promise.all([this.stateOf(listed), this.filesOf(listed)]);
    if (!submission || !files) return announce(words.handIn.unreachable, "warn");
    this.record(submission);
    this.show(submission, { withTime: true });
    this.bench.view({ files, marks: submission.marks }, timeLabel(page, submission.receivedAt));
    showPane("report");
    byId("bench").focus();
    if (submission.state === "waiting" && !this.isBusy) await this.occupy(() => this.follow(submission, files));
  }

  private stateOf({ id }: SubmissionState): Promise<SubmissionState | undefined> {
    return request<SubmissionState>(`/${id}`);
  }

  private async filesOf({ id }: SubmissionState): Promise<Files | undefined> {
    return (await request<SubmittedFiles>(`/${id}/files`))?.files;
  }

  private record(submission: SubmissionState): void {
    this.all = [submission, ...this.all.filter(({ id }) => id !== submission.id)].sort((a, b) => b.id - a.id);
    drawProgress(submission.progress);
    this.drawHistory();
  }

  private show(submission: SubmissionState, options?: { withTime: boolean }): void {
    this.shown = submission.id;
    announceVerdict(submission, options);
    drawReport(submission);
    this.drawHistory();
  }

  private drawHistory(): void {
    drawHistory(this.all, this.shown, (submission) => this.open(submission).catch(tellRefusal));
  }
}

function tellRefusal(error: unknown): void {
  if (!(error instanceof Refused)) throw error;
  announce(error.message, "bad");
}
