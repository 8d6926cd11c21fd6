import type { Cell, Row } from "../gradebook/rows.ts";
import { readLabel, type Label } from "../intake/platforms.ts";
import type { Roster } from "./roster.ts";

/** What must stand before a file's name in the zip, for the platform to hand it to this student. */
export function addressOf(row: Row, cell: Cell, { platform, people }: Roster): string | undefined {
  const { downloaded } = row;
  // In Moodle, a student has another number for each assignment.
  const isOwn = (label: Label | undefined): boolean =>
    label?.platform === downloaded?.platform && (label?.platform === "moodle" || label?.id === downloaded?.id);
  const parts = downloaded ? [cell, ...row.cells].flatMap(({ source }) => source.split("/")) : [];
  const text = parts.find((part) => isOwn(readLabel(part, false))) ?? "";
  const label = readLabel(text, false);
  const participant = platform === "moodle-worksheet" ? people[row.person ?? -1] : undefined;
  switch (label?.platform) {
    case "canvas":
      return label.serial === undefined ? undefined : `${canvasName(label)}_${label.id}_${label.serial}_`;
    case "brightspace":
      return label.file === undefined ? `${text}/` : text.slice(0, -label.file.length);
    case "moodle":
      return moodleAddress(label);
    default:
      return participant && moodleAddress(participant);
  }
}

/** Canvas takes the first two numbers between underscores for the user and the attachment. */
function canvasName({ name, id }: Label): string {
  return name === `anon_${id}` ? "anon" : name.replaceAll("_", "").replace(/^\d*$/, "student$&");
}

/** Moodle takes what follows the first underscore for the participant, and skips names that start with `.` or `~`. */
function moodleAddress({ name, id }: { name: string; id: string }): string {
  const words = name.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'-]*/gu) ?? ["student"];
  return `${Array.from(words.join(" ")).slice(0, 50).join("")}_${id}_assignsubmission_file_`;
}
