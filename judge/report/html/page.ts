import { createHash } from "node:crypto";
import type { Language } from "../../base/language.ts";
import { escapeMarkup } from "./escape.ts";
import { BASE_STYLES } from "./styles.ts";

export interface Page {
  language: Language;
  /** Plain text. */
  title: string;
  /** Added to the base styles. The page's policy refuses `style` attributes. */
  styles: string;
  /** Markup. */
  body: string;
  /** The one script that the page's policy allows. */
  script?: string;
}

/** A self-contained page that can load nothing, and run nothing but its own script. */
export function page({ language, title, styles, body, script }: Page): string {
  const sheet = BASE_STYLES + styles;
  const hash = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
  const scripts = script === undefined ? "" : `script-src ${hash(script)}; `;
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${hash(sheet)}; ${scripts}base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<style>${sheet}</style>
</head>
<body>
${body}${script === undefined ? "" : `\n<script>${script}</script>`}
</body>
</html>
`;
}
