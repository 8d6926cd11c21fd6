/** The name itself, then its camelCase and snake_case twins. */
export function spellings(name: string): string[] {
  const camel = name.replace(/(?<=[^_])_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
  const snake = /^[a-z]/.test(name) ? name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) : name;
  return [...new Set([name, camel, snake])];
}

/** Only letters and digits, so that a title, its slug and its camelCase form are all equal. */
export function squash(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}
