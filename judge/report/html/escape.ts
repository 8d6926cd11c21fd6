const SPECIAL = /[&<>"']|#(?=#\[)|:(?=:)/g;
const NAMED: Partial<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/**
 * For text and quoted attributes, in HTML and XML. It also leaves no `::` or `##[` for a CI log to act on.
 * Text that does not come from a report's view needs `harmless` first.
 */
export function escapeMarkup(text: string): string {
  return text.replace(SPECIAL, (character) => NAMED[character] ?? `&#${character.charCodeAt(0)};`);
}

/** Text in which backticks surround code. */
export function proseMarkup(text: string): string {
  return escapeMarkup(text).replace(/`` (.+?) ``|`([^`\n]+)`/g, "<code>$1$2</code>");
}
