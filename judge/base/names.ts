/** The name itself, then its camelCase and snake_case twins. */
export function spellings(name: string): string[] {
  const camel = name.replace(/(?<=[^_])_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
  const snake = /^[a-z]/.test(name) ? name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) : name;
  return [...new Set([name, camel, snake])];
}
