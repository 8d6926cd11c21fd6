import { STAFF_WORDS } from "../../../messages/staff.ts";
import type { Visit } from "../../contract/views.ts";
import { csrfField, sitePage, textMarkup } from "../layout.ts";

const STYLES = `
.sections { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin: -.5rem 0 1.25rem; border-bottom: 1px solid var(--line); }
.sections a { padding: .5rem 0; color: var(--muted); text-decoration: none; }
.sections [aria-current] { margin-bottom: -1px; border-bottom: 2px solid var(--link); color: var(--text); font-weight: 600; }
.notice pre { background: none; padding: 0; }
.card.scrolls { padding: 0; }
tbody th { font-weight: 400; }
.row.actions { gap: .4rem; flex-wrap: nowrap; justify-content: end; white-space: nowrap; }
.grow { flex: 1 1 16rem; }
.secret { user-select: all; overflow-wrap: anywhere; }
.dossier h2 { display: flex; gap: 1rem; justify-content: space-between; margin: 0; }
.dossier h2 span:last-child, td time { white-space: nowrap; }
.dossier summary { margin-top: .4rem; color: var(--link); font-size: .9rem; }
.dossier form + p { margin-top: 0; }
@media (max-width: 40rem) {
  .sections { gap: 0 .8rem; font-size: .85rem; }
  .stacks thead, .stacks td:empty { display: none; }
  .stacks tr { display: flex; flex-wrap: wrap; gap: 0 .9rem; align-items: baseline; padding: .45rem .6rem; }
  .stacks tr + tr { border-top: 1px solid var(--line); }
  .stacks th, .stacks td { padding: 0; border: 0; }
  .stacks tbody th { flex-basis: 100%; }
  .stacks .number::before { content: attr(data-label) " "; color: var(--muted); font-size: .85rem; }
}
.check { display: flex; gap: .4rem; align-items: center; padding-bottom: .4rem; }
`;

const SECTIONS = { grades: "/staff", students: "/staff/students", regrade: "/staff/regrade" } as const;

export interface StaffPage {
  section: keyof typeof SECTIONS;
  /** Plain text. By default that of the section. */
  title?: string;
  body: string;
  styles?: string;
}

export function staffPage(visit: Visit, { section, title, body, styles = "" }: StaffPage): string {
  const { tabs } = STAFF_WORDS[visit.language];
  const links = Object.entries(SECTIONS).map(
    ([name, href]) =>
      `<a href="${href}"${name === section ? ' aria-current="page"' : ""}>${tabs[name as StaffPage["section"]]}</a>`,
  );
  const heading = title ?? tabs[section];
  return sitePage(visit, {
    title: heading,
    body: `<nav class="sections">${links.join("")}</nav>\n<h1>${textMarkup(heading)}</h1>\n${body}`,
    styles: styles + STYLES,
  });
}

/** `content` is markup. */
export function form(visit: Visit, action: string, content: string, attributes = ""): string {
  return `<form class="row" method="post" action="${action}"${attributes}>${csrfField(visit)}${content}</form>`;
}

/** Headings and cells are markup. The first cell heads its row, and the columns in `numbers` align right. */
export function table(headings: string[], rows: string[][], numbers: number[] = []): string {
  const align = (column: number): string => (numbers.includes(column) ? ' class="number"' : "");
  const head = headings.map((heading, column) =>
    heading ? `<th scope="col"${align(column)}>${heading}</th>` : "<td></td>",
  );
  const body = rows.map(
    ([first, ...rest]) =>
      `<tr><th scope="row">${first}</th>${rest.map((cell, at) => `<td${align(at + 1)} data-label="${headings[at + 1]}">${cell}</td>`).join("")}</tr>`,
  );
  return `<div class="card scrolls" tabindex="0"><table class="stacks"><thead><tr>${head.join("")}</tr></thead><tbody>\n${body.join("\n")}\n</tbody></table></div>`;
}

export function hint(text: string): string {
  return `<p class="muted small">${textMarkup(text)}</p>`;
}

export const studentPath = (id: number | string): string => `/staff/students/${id}`;
