import { groupBy } from "../../base/group-by.ts";
import { clip, codeFrame, harmless } from "../../base/text.ts";
import { WORDS, type Words } from "../../messages/report.ts";
import {
  hasFailed,
  smallestFirst,
  type Annotation,
  type Cause,
  type Replay,
  type Variable,
  type Audience,
  type ItemResult,
  type Message,
  type Result,
  type StepResult,
  type TabResult,
  worstStatus,
} from "../../model/result.ts";
import { lineLabel } from "../labels.ts";
import { excerpt, excerpts } from "./excerpt.ts";
import { redactTab } from "./redact.ts";
import { prefer, spread } from "./select.ts";
import type { AnnotationView, CauseView, ItemView, Listing, StepView, TabView, View } from "./view.ts";

export interface Allowance {
  /** Characters in one text. */
  text: number;
  /** Entries in one list of steps, channels, inputs, messages, annotations or files. */
  list: number;
  /** Characters of source code. */
  code: number;
  /** If set, no item that passed is kept, and this many of the others. */
  failures?: number;
}

const NAME_LENGTH = 200;
const FRAMES = 10;
const GRAVITY = { error: 0, warning: 1, info: 2 };
/** Roughly the least that any format writes around a text. */
const OVERHEAD = 10;

const REPLAY_TEXT = 8000;

class OutOfRoom extends Error {}

/** The result within an allowance, or nothing as soon as that holds more than `room` characters. */
export function shorten(result: Result, audience: Audience, allowance: Allowance, room: number): View | undefined {
  try {
    return new Shortener(WORDS[result.language], allowance, room).view(result, audience);
  } catch (error) {
    if (error instanceof OutOfRoom) return undefined;
    throw error;
  }
}

/** Each place once, in the order in which a student reads the failures. */
function causesIn({ tabs }: Result): AnnotationView[] {
  const items = tabs.flatMap((tab) => (tab.status === "compilation error" ? tab.items : smallestFirst(tab.items)));
  const byPlace = groupBy(
    items.flatMap(({ steps }) => steps.flatMap(({ cause }) => cause ?? [])),
    lineLabel,
  );
  return [...byPlace.values()].map(([first]) => {
    const { file, line, column, text, fix } = first as Cause;
    return { file, line, column, type: "error", text: fix ? `${text} ${fix}` : text, isCause: true };
  });
}

/** Each once: one test can fail many items. */
function marksIn({ tabs }: Result): AnnotationView[] {
  const all = tabs.flatMap(({ items }) => items.flatMap(({ annotations = [] }) => annotations));
  return [...new Map(all.map((each) => [JSON.stringify(each), { ...each, isOfItem: true }])).values()];
}

class Shortener {
  private sources: Result["sources"] = {};

  constructor(
    private readonly words: Words,
    private readonly allowance: Allowance,
    private room: number,
  ) {}

  view(result: Result, audience: Audience): View {
    this.sources = result.sources;
    const { language, seed, isolation, status, score, timings } = result;
    const all = [...causesIn(result), ...marksIn(result), ...result.annotations];
    const annotations = this.annotations(all);
    const messages = this.messages(result.messages);
    const unlisted = all.length - annotations.length;
    if (unlisted > 0) messages.push({ text: this.words.annotationsLeftOut(unlisted) });
    const phases = Object.entries(timings ?? {}).slice(0, 50);
    return {
      words: this.words,
      exercise: this.name(result.exercise),
      title: this.name(result.title),
      language,
      seed,
      isolation,
      status,
      score,
      messages,
      annotations,
      ...this.listings(all),
      replay: result.replay && this.replay(result.replay),
      tabs: this.tabs(result.tabs, audience),
      timings: timings && Object.fromEntries(phases.map(([phase, time]) => [this.name(phase), time])),
    };
  }

  private keep(text: string): string {
    const safe = harmless(text);
    this.room -= safe.length + OVERHEAD;
    if (this.room < 0) throw new OutOfRoom();
    return safe;
  }

  private text(text: string): string {
    return this.keep(text.length > this.allowance.text ? excerpt(text, this.allowance.text, this.words) : text);
  }

  private name(name: string): string {
    return this.keep(clip(name, NAME_LENGTH).replace(/[\n\t]/g, " "));
  }

  /** The messages, and one more if any of them or of the `others` in the same place are left out. */
  private messages(messages: Message[], others = 0): Message[] {
    const kept = messages.slice(0, this.allowance.list).map(({ text, code }): Message => {
      return code ? { text: this.text(text), code: this.text(code) } : { text: this.text(text) };
    });
    const leftOut = others + messages.length - kept.length;
    if (leftOut > 0) kept.push({ text: this.words.partsLeftOut(leftOut) });
    return kept;
  }

  private annotations(annotations: AnnotationView[]): AnnotationView[] {
    const kept = annotations.toSorted((a, b) => GRAVITY[a.type] - GRAVITY[b.type]).slice(0, this.allowance.list);
    return kept.map((annotation, index) => {
      const { file, line, column, type, text, isCause, isOfItem } = annotation;
      const frame = index < FRAMES ? this.frame(annotation) : undefined;
      return { file: this.name(file), line, column, type, text: this.text(text), frame, isCause, isOfItem };
    });
  }

  private frame({ file, line, column }: Omit<Cause, "text">): string | undefined {
    const source = Object.hasOwn(this.sources, file) ? this.sources[file] : undefined;
    return source && this.text(codeFrame(source, line, column));
  }

  private cause(cause: Cause): CauseView {
    const { file, line, column, text, fix, values } = cause;
    const shown = { text: this.text(text), fix: fix && this.text(fix), values: values && this.values(values) };
    return { file: this.name(file), line, column, ...shown, frame: this.frame(cause) };
  }

  private values(values: Variable[]): Variable[] {
    return values.map(([name, value]) => [this.name(name), this.name(value)]);
  }

  /** It is the first thing to go when a report is too large. */
  private replay({ call, moments }: Replay): Replay | undefined {
    if (this.allowance.code === 0 || this.allowance.text < REPLAY_TEXT) return undefined;
    const shown = moments.map((moment) => ({
      ...moment,
      file: this.name(moment.file),
      values: this.values(moment.values),
    }));
    return { call: this.text(call), moments: shown };
  }

  private listings(annotations: Annotation[]): Pick<View, "listings" | "codeLeftOut"> {
    const { sources } = this;
    let left = this.allowance.code;
    const annotated = new Set(annotations.map(({ file }) => file));
    const files = Object.entries(sources).sort(([a], [b]) => Number(annotated.has(b)) - Number(annotated.has(a)));
    const listings: Listing[] = [];
    for (const [file, source] of files.slice(0, this.allowance.list)) {
      if (left <= 0) break;
      listings.push({ file: this.name(file), text: this.keep(clip(source, left)) });
      left -= source.length;
    }
    return { listings, codeLeftOut: left < 0 || listings.length < files.length };
  }

  private tabs(all: TabResult[], audience: Audience): TabView[] {
    const { list, failures } = this.allowance;
    const tabs = prefer(all, Math.max(list, 30), hasFailed);
    const unpassed = tabs.map(({ items }) => (failures ? items.filter(({ status }) => status !== "correct") : items));
    const lengths = unpassed.map((items) => items.length);
    const shares = spread(lengths, failures ?? Infinity);
    const views = tabs.map((tab, index) => {
      return this.tab(tab, prefer(unpassed[index] ?? [], shares[index] ?? 0, hasFailed), audience);
    });
    if (tabs.length === all.length) return views;
    const listed = new Set(tabs);
    return [...views, this.together(all.filter((tab) => !listed.has(tab)))];
  }

  private tab(tab: TabResult, kept: ItemResult[], audience: Audience): TabView {
    const { hidden, status, score, passed, total } = tab;
    const leftOut = { passed: 0, failed: 0 };
    const items: ItemView[] = [];
    for (const [index, item] of tab.items.entries()) {
      if (item === kept[items.length]) items.push(this.item(item, index + 1));
      else leftOut[item.status === "correct" ? "passed" : "failed"]++;
    }
    const note = kept.length < tab.items.length ? this.words.itemsLeftOut(leftOut.passed, leftOut.failed) : undefined;
    const redacted = hidden && audience !== "staff";
    return { name: this.name(tab.name), hidden, redacted, status, score, passed, total, items, note };
  }

  /** One tab that stands for many, so that the counts and scores of a report still add up. */
  private together(tabs: TabResult[]): TabView {
    const sum = (of: (tab: TabResult) => number): number => tabs.reduce((total, tab) => total + of(tab), 0);
    const [passed, total] = [sum((tab) => tab.passed), sum((tab) => tab.total)];
    return {
      name: this.words.moreTabs(tabs.length),
      hidden: false,
      redacted: false,
      status: worstStatus(tabs.map((tab) => (tab.hidden ? redactTab(tab) : tab).status)),
      score: { earned: sum((tab) => tab.score.earned), possible: sum((tab) => tab.score.possible) },
      passed,
      total,
      items: [],
      note: this.words.itemsLeftOut(passed, total - passed),
    };
  }

  private item(item: ItemResult, number: number): ItemView {
    const { list } = this.allowance;
    const inputs = item.inputs.slice(0, list).map(({ kind, name, text }) => {
      return { kind, name: name && this.name(name), text: this.text(text) };
    });
    // The steps that lead up to the first failure matter most.
    const end = item.steps.length > list ? Math.max(list, item.steps.findIndex(hasFailed) + 1) : list;
    const steps = item.steps.slice(end - list, end).map((step) => this.step(step));
    const messages = this.messages(item.messages, item.inputs.length - inputs.length);
    if (steps.length < item.steps.length) {
      messages.push({ text: this.words.stepsLeftOut(item.steps.length - steps.length) });
    }
    this.keep(item.status);
    return { label: this.name(item.label), number, status: item.status, inputs, steps, messages };
  }

  private step(step: StepResult): StepView {
    const kept = prefer(step.channels, this.allowance.list, ({ accepted }) => !accepted);
    const channels = kept.map(({ channel, name, accepted, ...texts }) => {
      const [expected, actual] = excerpts(texts.expected, texts.actual, this.allowance.text, this.words);
      const shown = { expected: this.keep(expected), actual: this.keep(actual) };
      return { channel, name: name && this.name(name), accepted, ...shown };
    });
    const messages = this.messages(step.messages, step.channels.length - kept.length);
    const { program, status, uses, isMissing, thrownAt } = step;
    const cause = step.cause && this.cause(step.cause);
    return { call: this.text(step.call), program, status, channels, messages, uses, isMissing, thrownAt, cause };
  }
}
