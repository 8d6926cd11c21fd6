import { localise } from "../../../base/language.ts";
import type { Change } from "../../../class/gradebook/changes.ts";
import { STAFF_WORDS } from "../../../messages/staff.ts";
import type { Visit } from "../../contract/views.ts";
import type { Offer } from "../../course/catalogue.ts";
import { textMarkup } from "../layout.ts";
import { form, hint, staffPage, table } from "./frame.ts";

/** `changes` is absent until there has been a regrading, and while one is under way. */
export function regradePage(visit: Visit, exercises: Offer[], left: number, changes: Change[] | undefined): string {
  const words = STAFF_WORDS[visit.language];
  const { regrade } = words;
  const options = exercises.map(
    ({ id, plan }) => `<option value="${textMarkup(id)}">${textMarkup(localise(plan.title, visit.language))}</option>`,
  );
  const choice = `<label>${words.exercise}<select name="exercise"><option value="">${regrade.all}</option>${options.join("")}</select></label>`;
  const rows = changes?.map(({ student, exercise, before, after }) => [
    textMarkup(student),
    textMarkup(exercise),
    String(before ?? "–"),
    `<b class="${(after ?? 0) < (before ?? 0) ? "bad" : "good"}">${after ?? "–"}</b>`,
  ]);
  const body = [
    hint(regrade.help),
    form(visit, "/staff/regrade", `${choice}<button class="primary">${regrade.start}</button>`),
    left > 0 ? `<p class="notice" role="status">${regrade.underWay(left)}</p>` : "",
    rows ? `<h2>${regrade.changes}</h2>` : "",
    rows?.length === 0 ? `<p>${regrade.unchanged}</p>` : "",
    rows?.length ? table([words.student, words.exercise, regrade.before, regrade.after], rows, [2, 3]) : "",
  ];
  return staffPage(visit, { section: "regrade", body: body.join("\n") });
}
