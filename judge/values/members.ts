/** What is compared of the instances of one class. A method goes by its name and `()`. */
export interface Members {
  /** Those that an instance must have, as a field or as a getter. */
  fields: string[];
  /** Getters and methods, which only count if the submission has them too. */
  optional: string[];
  /** Those among them that compute their result, so that following them need not end. */
  derived: string[];
  /** All its state is public, so what it computes from that says nothing new. */
  isOpen?: true;
  /** Present for the reference, of which all other own fields are read too. */
  hidden?: string[];
}

export type MembersByClass = Record<string, Members>;

export const TEXT_FORM = "toString()";
export const ITERATOR = "[Symbol.iterator]";
/** Stands for the result of a method that threw. */
export const THROWS = "a method that throws";

export function membersOf(all: MembersByClass | undefined, name: string | undefined): Members | undefined {
  return all && name !== undefined && Object.hasOwn(all, name) ? all[name] : undefined;
}

export function isPublic(key: string, hidden: readonly string[] = []): boolean {
  return !key.startsWith("_") && !hidden.includes(key);
}
