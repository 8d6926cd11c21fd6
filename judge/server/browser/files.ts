/** Text by path, the main file first. */
export type Files = Record<string, string>;

export function areSame(first: Files, second: Files): boolean {
  const names = Object.keys(first);
  return names.length === Object.keys(second).length && names.every((name) => first[name] === second[name]);
}

export function isFiles(value: unknown): value is Files {
  const texts = typeof value === "object" && value !== null ? Object.values(value) : [];
  return texts.length > 0 && texts.every((text) => typeof text === "string");
}

export function without(files: Files, isDropped: (name: string) => boolean): Files {
  return Object.fromEntries(Object.entries(files).filter(([name]) => !isDropped(name)));
}
