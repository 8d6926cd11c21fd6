import { SITE_WORDS } from "../../messages/site.ts";
import type { ExerciseView, Visit } from "../contract/views.ts";
import { timeMarkup } from "./layout.ts";

const SOON = 24 * 60 * 60 * 1000;

/** List items: when a series opens, when it is due, and what being late costs. */
export function termsMarkup(visit: Visit, series: ExerciseView["series"], extension?: number): string {
  const { terms } = SITE_WORDS[visit.language];
  const { opens, late } = series;
  const items = opens !== undefined && opens > visit.now ? [`<li>${terms.opens(timeMarkup(visit, opens))}</li>`] : [];
  const deadline = extension ?? series.deadline;
  if (deadline !== undefined) {
    const left = deadline - visit.now;
    const say = extension !== undefined ? terms.extended : left < 0 ? terms.wasDue : terms.due;
    const cost = late ? (late.isDaily ? terms.dailyPenalty : terms.penalty)(late.percent) : terms.noPoints;
    items.push(
      `<li class="${left < 0 ? "bad" : left < SOON ? "warn" : ""}">${say(timeMarkup(visit, deadline))}</li>`,
      late?.percent === 0 ? "" : `<li>${cost}</li>`,
    );
  }
  return items.join("");
}
