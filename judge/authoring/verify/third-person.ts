const SECOND_PERSON: [RegExp, string][] = [
  [/^Your (submission|code|file)\b/, "It"],
  [/\byour (submission|code|file)\b/g, "it"],
  [/^You printed\b/, "It printed"],
  [/^You (\w+)/, "It $1s"],
  [/, but return\b/, ", but returns"],
  [/\byours\b/, "it"],
  [/^Your\b/, "Its"],
  [/\byour\b/g, "its"],
];

/** Feedback for a student, as said of a reference or a sample. Quoted code and the instructor's own hints stay. */
export function thirdPerson(feedback: string): string {
  if (feedback.startsWith("Hint: ")) return feedback;
  const reword = (prose: string): string =>
    SECOND_PERSON.reduce((text, [pattern, other]) => text.replace(pattern, other), prose);
  return feedback.replace(/`[^`]*`|[^`]+/g, (part) => (part.startsWith("`") ? part : reword(part)));
}
