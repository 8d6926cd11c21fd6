import { hasFailed, smallestFirst, type Message } from "../model/result.ts";
import { lineLabel } from "./labels.ts";
import { spread } from "./view/select.ts";
import type { AnnotationView, ItemView, TabView, View } from "./view/view.ts";

export interface Failure {
  tab: TabView;
  item: ItemView;
  /** How many others fail with the same message, in any tab. */
  alike: number;
}

/** What a reader should see first of all that did not pass. */
export interface Digest {
  failures: Failure[];
  skips: { count: number; reasons: Message[] }[];
  /** Items that did not pass and that none of the above stands for. */
  more: number;
}

const SKIP_REASONS = 5;

export function digest(tabs: TabView[], limit: number): Digest {
  const byCause = new Map<string, Failure>();
  const skips = new Map<string, Digest["skips"][number]>();
  const lists = tabs.map((tab) => {
    const failures: Failure[] = [];
    for (const item of [...smallestFirst(tab.items), ...tab.items.filter(({ status }) => status === "skipped")]) {
      if (item.status === "skipped") {
        const key = JSON.stringify(item.messages);
        skips.set(key, { count: (skips.get(key)?.count ?? 0) + 1, reasons: item.messages });
      } else {
        const cause = causeOf(item);
        const first = cause === undefined ? undefined : byCause.get(cause);
        const failure = { tab, item, alike: 0 };
        if (first) first.alike++;
        else failures.push(failure);
        if (!first && cause !== undefined) byCause.set(cause, failure);
      }
    }
    return failures;
  });
  const taken = (wanted: (failure: Failure) => boolean, room: number): Failure[] => {
    const own = lists.map((list) => list.filter(wanted));
    const shares = spread(
      own.map(({ length }) => length),
      room,
    );
    return own.flatMap((list, index) => list.slice(0, shares[index]));
  };
  // What is not written yet gives way to what is wrong.
  const isUnwritten = ({ item }: Failure): boolean => item.steps.find(hasFailed)?.isMissing === true;
  const written = taken((failure) => !isUnwritten(failure), limit);
  const chosen = new Set([...written, ...taken(isUnwritten, limit - written.length)]);
  const failures = lists.flat().filter((failure) => chosen.has(failure));
  const reasons = [...skips.values()].slice(0, SKIP_REASONS);
  const unpassed = tabs.reduce((sum, tab) => sum + (tab.redacted ? 0 : tab.total - tab.passed), 0);
  const told = [...failures.map(({ alike }) => alike + 1), ...reasons.map(({ count }) => count)];
  return { failures, skips: reasons, more: told.reduce((left, count) => left - count, unpassed) };
}

/** Equal for items that a message explains in full. Wrong values and limits depend on the call, so only a faulty line joins them. */
function causeOf(item: ItemView): string | undefined {
  const step = item.steps.find(hasFailed);
  if (step?.cause) return lineLabel(step.cause);
  const rejected = step?.channels.filter(({ accepted }) => !accepted) ?? [];
  if (item.status.endsWith("limit exceeded")) return undefined;
  if (item.status === "wrong" && rejected.length > 0) return undefined;
  const thrown = rejected.filter(({ channel }) => channel === "exception").map(({ actual }) => actual);
  const messages = step?.messages.length ? step.messages : item.messages;
  return messages.length + thrown.length > 0 ? JSON.stringify([item.status, thrown, messages]) : undefined;
}

/** The annotations that no failed step and no message with a code frame tells of already. */
export function untoldAnnotations({ annotations, messages, status }: View): AnnotationView[] {
  const framed = messages.filter(({ code }) => code !== undefined).slice(0, 20);
  return annotations.filter(({ text, line, type, isCause, isOfItem }) => {
    if (isOfItem) return type !== "error";
    if (isCause) return status === "compilation error";
    return !framed.some((message) => message.text.includes(text) && message.code?.includes(`${line} |`));
  });
}
