import { DateTime } from "luxon";
import { localise, localiseAll } from "../../../base/language.ts";
import { pointsOf } from "../../../class/gradebook/exercises.ts";
import { MAX_COMMENT_LENGTH } from "../../../report/standing.ts";
import { WORDS } from "../../../messages/report.ts";
import { STAFF_WORDS } from "../../../messages/staff.ts";
import type { Visit } from "../../contract/views.ts";
import { notesOn, reportPath } from "../../course/book.ts";
import type { Dossier } from "../../course/dossier.ts";
import type { Receipt } from "../../data/submissions.ts";
import type { User } from "../../data/users.ts";
import { textMarkup, timeMarkup } from "../layout.ts";
import { form, hint, staffPage, studentPath, table } from "./frame.ts";

export const anchorOf = (exercise: string): string => `exercise-${exercise}`;

/** All of one student's submissions, and what staff can decide about them. */
export function studentPage(visit: Visit, user: User, dossiers: Dossier[]): string {
  const id =
    user.kind === "student" && user.login !== user.name ? `<p class="muted">${textMarkup(user.login)}</p>` : "";
  const body = id + dossiers.map((dossier) => dossierMarkup(visit, user, dossier)).join("\n");
  return staffPage(visit, { section: "students", title: user.name, body });
}

function dossierMarkup(visit: Visit, user: User, dossier: Dossier): string {
  const { work, adjust } = STAFF_WORDS[visit.language];
  const { exercise, receipts, decision, best } = dossier;
  const { earned, possible } = dossier.progressAt(visit.now);
  const isAdjusted = decision.adjustment?.score !== undefined;
  const score = `${isAdjusted ? `<small class="warn">${adjust.adjusted}</small> ` : ""}${earned ?? "–"}/${possible}`;
  const rows = receipts
    .toReversed()
    .map((receipt) => receiptRow(visit, receipt, dossier, receipt === best && !isAdjusted));
  const notes = localiseAll(notesOn(dossier, user), visit.language);
  const isDecided = decision.adjustment !== undefined || decision.extension !== undefined;
  return `<section class="card dossier" id="${textMarkup(anchorOf(exercise.id))}">
<h2><span>${textMarkup(localise(exercise.plan.title, visit.language))}</span><span>${score}</span></h2>
${notes.map((note) => `<p class="notice warn">${textMarkup(note)}</p>`).join("")}
${rows.length > 0 ? table([work.number, work.time, work.status, work.raw, work.points], rows, [3, 4]) : hint(work.none)}
<details${isDecided ? " open" : ""}><summary>${work.change}</summary>${decisionForms(visit, user, dossier)}</details>
</section>`;
}

function receiptRow(visit: Visit, receipt: Receipt, dossier: Dossier, counts: boolean): string[] {
  const { work } = STAFF_WORDS[visit.language];
  const { id, receivedAt, state, status, earned, possible } = receipt;
  const late = dossier.latenessOf(receipt);
  const files = `<a class="small" href="${reportPath(receipt)}.txt">${work.files}</a>`;
  return [
    `${status ? `<a href="${reportPath(receipt)}.html">#${id}</a>` : `#${id}`} · ${files}`,
    timeMarkup(visit, receivedAt) + (late ? ` <small class="warn">${work.late(late.days, late.percent)}</small>` : ""),
    status
      ? `<span class="${status === "correct" ? "good" : "bad"}">${WORDS[visit.language].status[status]}</span>`
      : `<span class="warn">${state === "waiting" ? work.waiting : work.fault}</span>`,
    earned === null ? "" : `${earned}/${possible}`,
    counts
      ? `<small class="muted">${work.counts}</small> <b>${dossier.pointsOf(receipt)}</b>`
      : String(dossier.pointsOf(receipt) ?? ""),
  ];
}

function decisionForms(visit: Visit, { id }: User, { exercise, decision }: Dossier): string {
  const { adjust, extend } = STAFF_WORDS[visit.language];
  const { adjustment, extension, isForSeries } = decision;
  const which = `<input type="hidden" name="exercise" value="${textMarkup(exercise.id)}">`;
  const adjusting = `${which}<label>${adjust.score(pointsOf([exercise]))}<input name="score" inputmode="decimal" pattern=" *[0-9]*[.,]?[0-9]* *" size="8" value="${adjustment?.score ?? ""}"></label>
<label class="grow">${adjust.comment}<textarea name="comment" rows="1" maxlength="${MAX_COMMENT_LENGTH}">${textMarkup(adjustment?.comment ?? "")}</textarea></label>
<button>${adjust.save}</button>`;
  const forms = form(visit, `${studentPath(id)}/adjustment`, adjusting) + hint(adjust.help);
  if (exercise.series?.deadline === undefined) return forms;
  const until =
    extension === undefined ? "" : DateTime.fromMillis(extension, { zone: visit.timezone }).toISO()?.slice(0, 16);
  const extending = `${which}<label>${textMarkup(extend.until(visit.timezone))}<input type="datetime-local" name="deadline" value="${until}"></label>
<label class="check"><input type="checkbox" name="series"${isForSeries ? " checked" : ""}>${extend.wholeSeries}</label><button>${extend.save}</button>`;
  return forms + form(visit, `${studentPath(id)}/extension`, extending) + hint(extend.help);
}
