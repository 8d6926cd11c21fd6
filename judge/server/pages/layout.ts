import { LANGUAGES, localise } from "../../base/language.ts";
import { harmless } from "../../base/text.ts";
import { SITE_WORDS } from "../../messages/site.ts";
import { escapeMarkup } from "../../report/html/escape.ts";
import { timeLabel } from "../contract/labels.ts";
import type { Visit } from "../contract/views.ts";
import { assetAddress } from "./assets.ts";

export interface SitePage {
  /** Plain text. The course's title is added. */
  title: string;
  /** Markup, which goes inside `<main>`. */
  body: string;
  /** Rules for this page alone. */
  styles?: string;
  /** Names of further style sheets and scripts among the assets. */
  assets?: string[];
  /** Takes the whole window, in place of a column. */
  isWide?: boolean;
}

/** Anybody's text, for an element or a quoted attribute. */
export function textMarkup(text: string): string {
  return escapeMarkup(harmless(text));
}

export function timeMarkup(visit: Visit, time: number | string): string {
  return `<time datetime="${new Date(time).toISOString()}">${textMarkup(timeLabel(visit, time))}</time>`;
}

/** Every form that posts needs it. */
export function csrfField({ csrf }: Visit): string {
  return `<input type="hidden" name="_csrf" value="${textMarkup(csrf)}">`;
}

export function sitePage(visit: Visit, { title, body, styles, assets = [], isWide }: SitePage): string {
  const course = localise(visit.title, visit.language);
  const loaded = ["site.css", ...assets].map((name) =>
    name.endsWith(".css")
      ? `<link rel="stylesheet" href="${assetAddress(name)}">`
      : `<script defer src="${assetAddress(name)}"></script>`,
  );
  // The editor finds the nonce for its own styles on this element.
  const own = `<style id="page-styles" nonce="${textMarkup(visit.styleNonce)}">${styles ?? ""}</style>`;
  return `<!doctype html>
<html lang="${visit.language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${textMarkup(title === course ? title : `${title} · ${course}`)}</title>
<link rel="icon" href="${assetAddress("icon.svg")}">
${[...loaded, own].join("\n")}
</head>
<body${isWide ? ' class="wide"' : ""}>
<a class="skip" href="#content">${SITE_WORDS[visit.language].skip}</a>
${header(visit, course)}
<main id="content">
${body}
</main>
</body>
</html>
`;
}

/** For a refusal, or for a stranger. The message is plain text. */
export function noticePage(visit: Visit, message: string): string {
  const back = visit.user ? `<p><a href="/">${SITE_WORDS[visit.language].toCourse}</a></p>` : "";
  const title = localise(visit.title, visit.language);
  const body = `<div class="card lone"><h1>${textMarkup(title)}</h1><p>${textMarkup(message)}</p>${back}</div>`;
  return sitePage(visit, { title, body });
}

function header(visit: Visit, course: string): string {
  const { user, language } = visit;
  const words = SITE_WORDS[language];
  const languages = LANGUAGES.map((each) => {
    const current = each === language ? ' aria-current="true"' : "";
    return `<a href="?lang=${each}" lang="${each}" aria-label="${SITE_WORDS[each].languageName}"${current}>${each}</a>`;
  });
  const parts = [
    `<a class="brand" href="/"><img src="${assetAddress("icon.svg")}" alt="" width="24" height="24">${textMarkup(course)}</a>`,
    visit.isStaff && `<a href="/staff">${words.staff}</a>`,
    user?.role === "student" && `<span class="user">${textMarkup(user.name)}</span>`,
    !visit.answersForm && `<nav class="languages" aria-label="${words.language}">${languages.join("")}</nav>`,
    user &&
      `<form method="post" action="/out">${csrfField(visit)}<button class="quiet">${words.signOut}</button></form>`,
  ];
  return `<header class="masthead">\n${parts.filter(Boolean).join("\n")}\n</header>`;
}
