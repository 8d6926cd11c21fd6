import { STAFF_WORDS } from "../../../messages/staff.ts";
import type { Visit } from "../../contract/views.ts";
import { linksCsv, type PersonalLink } from "../../course/links.ts";
import type { User } from "../../data/users.ts";
import { textMarkup } from "../layout.ts";
import { form, hint, staffPage, studentPath, table } from "./frame.ts";

/** The roster, and the state of everybody's link. */
export function studentsPage(visit: Visit, students: User[], withLinks: Set<number>): string {
  const words = STAFF_WORDS[visit.language];
  const { roster, links } = words;
  const upload = `<label>${roster.file}<input type="file" name="roster" accept=".csv,.tsv,.txt" required></label><button class="primary">${roster.upload}</button>`;
  const rows = students.map((user) => [
    `<a href="${studentPath(user.id)}">${textMarkup(user.name)}</a>${user.kind === "student" && user.login !== user.name ? ` <small class="muted">${textMarkup(user.login)}</small>` : ""}`,
    linkState(visit, user, withLinks.has(user.id)),
    linkActions(visit, user, withLinks.has(user.id)),
  ]);
  const body = [
    `<h2>${roster.title}</h2>`,
    form(visit, "/staff/roster", upload, ' enctype="multipart/form-data"'),
    hint(roster.help),
    `<h2>${words.students}</h2>`,
    hint(links.renewHelp),
    table([words.student, links.link, ""], rows),
    `<h2>${links.staff}</h2>`,
    hint(links.staffHelp),
    form(visit, "/staff/link", `<button class="danger">${links.renewStaff}</button>`),
  ];
  return staffPage(visit, { section: "students", body: body.join("\n") });
}

/** The only time that these links are shown. `remarks` are plain text. */
export function newLinksPage(visit: Visit, made: PersonalLink[], remarks: string[] = []): string {
  const words = STAFF_WORDS[visit.language];
  const { links } = words;
  const file = `data:text/csv;base64,${Buffer.from(linksCsv(made)).toString("base64")}`;
  const shown = [
    `<p class="notice warn">${links.once}</p>`,
    `<p><a class="button primary" download="links.csv" href="${file}">${links.download}</a></p>`,
    table(
      [words.student, links.link],
      made.map(({ student, link }) => [textMarkup(student), `<code class="secret">${textMarkup(link)}</code>`]),
    ),
  ];
  const body = [
    ...remarks.map((remark) => `<p>${textMarkup(remark)}</p>`),
    ...(made.length > 0 ? shown : []),
    `<p><a href="/staff/students">${links.done}</a></p>`,
  ];
  return staffPage(visit, {
    section: "students",
    title: made.length > 0 ? links.title : words.roster.title,
    body: body.join("\n"),
  });
}

function linkState({ language }: Visit, { kind, person, revoked }: User, hasLink: boolean): string {
  const { links, notes } = STAFF_WORDS[language];
  if (kind === "student" && person === null) return `<span class="muted">${notes.leftRoster}</span>`;
  return hasLink
    ? `<span class="good">${links.works}</span>`
    : `<span class="warn">${revoked ? links.revoked : links.none}</span>`;
}

function linkActions(visit: Visit, { id, kind, person }: User, hasLink: boolean): string {
  const { links } = STAFF_WORDS[visit.language];
  if (kind === "student" && person === null) return "";
  const revoke = hasLink
    ? `<button class="quiet danger" formaction="${studentPath(id)}/revoke">${links.revoke}</button>`
    : "";
  return form(
    visit,
    `${studentPath(id)}/link`,
    `<div class="row actions grow"><button class="quiet">${links.renew}</button>${revoke}</div>`,
  );
}
